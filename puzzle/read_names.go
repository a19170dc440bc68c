package puzzle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/packlab/packlab/puzzle/scan"
)

// A rule is obeyed or refused, and never passed over. To keep to that, the readers
// must tell a rule under another name from a plain note, and this file has the names.

// spellings lists, for each meaning, the words that people have for it.
var spellings = map[string]string{
	"width":  "w b wd wid width widths wide breadth breite largeur ancho larghezza largura breedte",
	"height": "h ht hgt height heights high höhe hoehe hauteur alto altura altezza hoogte",
	"length": "l len length lengths long länge laenge longueur largo lunghezza comprimento lengte",
	"depth":  "depth deep tiefe profondeur",
	"count": "n q nb qty qnty quantity quantities count counts copies demand amount pcs pieces parts items repeat " +
		"multiplicity anzahl menge stück stueck stückzahl stk quantité qté cantidad quantità quantidade aantal",
	"rotate": "rotate rotation rotations rotatable rotating rot turn turning turnable " +
		"drehbar drehen drehung pivoter rotación girar rotazione ruotare rotação draaien draaibaar",
	// These speak of turning too, but "yes" under them does not mean that a piece may turn.
	"upright": "upright fixed locked orientation oriented grain flip rotated turned norotate direction " +
		"maserung faserrichtung sens veta venatura veio nerf nerfrichting",
	"waste": "waste gaps exact perfect",
	"board": "board sheet bin container grid strip size",
	"at":    "at x y placed",

	"out of scope": "kerf margin padding spacing guillotine sheets bins optional max min limit enabled include skip",

	"note": "name id label title comment comments note notes remark remarks description desc source author " +
		"url license licence date version tags meta metadata schema family seed ref reference sku code index " +
		"material thickness colour color value profit cost price weight area solution answer",
}

var meanings = func() map[string]string {
	meanings := map[string]string{}
	for meaning, words := range spellings {
		for word := range strings.FieldsSeq(words) {
			meanings[word] = meaning
		}
	}
	return meanings
}()

var (
	// fillers are the words that leave the meaning of a name as it is, as in "allow rotation".
	fillers = strings.Fields("part piece item panel rect rectangle puzzle instance problem cut finished " +
		"order required needed each can may allow allowed is")
	units = strings.Fields("mm cm m in inch inches ft px pixels pt cells " +
		"millimetres millimeters centimetres centimeters")

	camelCase  = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	numberOf   = regexp.MustCompile(`^(number|num|no|nr|#)\W*_?(of)?[\s_]*(parts|pieces|items|panels|copies)$`)
	partNumber = regexp.MustCompile(`^(part|item|(part|piece|item|panel)[\s_-]*(number|num|no|nr))\W*$`)
	truthWords = map[string]bool{
		"yes": true, "true": true, "y": true, "ja": true, "oui": true, "sí": true, "sì": true, "si": true, "sim": true,
		"no": false, "false": false, "n": false, "nein": false, "non": false, "não": false, "nee": false,
	}
)

// A name is a key or the heading of a column, taken apart.
type name struct {
	meaning string // a key of spellings, or "" if it is unknown
	exact   bool   // it is a spelling of that; otherwise it only looks like one
	unit    string
}

func parseName(text string) (n name) {
	if !strings.ContainsFunc(text, unicode.IsLetter) || strings.EqualFold(text, "n°") { // which is "No.", not n
		return n
	}
	text = strings.ToLower(camelCase.ReplaceAllString(strings.TrimSpace(text), "$1 $2"))
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }) {
		if slices.Contains(units, word) {
			n.unit = word
		} else if !slices.Contains(fillers, word) {
			words = append(words, word)
		}
	}
	differs := func(word string) bool { return meanings[word] == "" || meanings[word] != meanings[words[0]] }
	switch {
	case numberOf.MatchString(text):
		n.meaning, n.exact = "count", true
	case partNumber.MatchString(text):
		n.meaning, n.exact = "note", true
	case len(words) > 0 && !slices.ContainsFunc(words, differs):
		n.meaning, n.exact = meanings[words[0]], true
	case len(words) == 1:
		n.meaning = misspelt(words[0])
	default:
		n.meaning = amongWords(words)
	}
	return n
}

// misspelt returns the meaning of a word that is one slip from a spelling, or joins it to another word.
func misspelt(word string) string {
	for _, meaning := range []string{"width", "height", "length", "count", "rotate", "waste"} {
		for spelling := range strings.FieldsSeq(spellings[meaning]) {
			joined := strings.HasSuffix(word, spelling) && (len(spelling) >= 6 || spelling == "waste")
			if len(spelling) >= 5 && oneSlip(word, spelling) || joined {
				return meaning
			}
		}
	}
	return ""
}

// amongWords returns the meaning of a name of several words, in which a rule outweighs a note.
func amongWords(words []string) (meaning string) {
	for _, word := range words {
		if len(word) > 2 && meanings[word] != "" && (meaning == "" || meaning == "note" || meaning == "board") {
			meaning = meanings[word]
		}
	}
	return meaning
}

// oneSlip reports whether a and b differ by at most one letter, or by two that are swapped.
func oneSlip(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func (n name) isSide() bool {
	return slices.Contains([]string{"width", "height", "length", "depth"}, n.meaning)
}

// role returns that of a column with this name, where the name alone tells.
func (n name) role() role {
	if !n.exact {
		return roleIgnored
	}
	byMeaning := map[string]role{"width": roleWidth, "height": roleHeight, "count": roleCopies, "rotate": roleRotate}
	return byMeaning[n.meaning]
}

func (n name) isTurning() bool { return n.meaning == "rotate" || n.meaning == "upright" }

// isRule reports whether the name is of something else than a size, a count or a note.
func (n name) isRule() bool {
	return n.isTurning() || n.meaning == "waste" || n.meaning == "out of scope"
}

// isNote reports whether a key holds nothing that could change a puzzle.
func isNote(key string) bool {
	n := parseName(key)
	return n.meaning == "note" && n.exact || key == "//" || key == "#"
}

// unknownKey refuses a key of an object that has the known ones, and names the likeliest of those.
func unknownKey(key string, known ...string) error {
	n := parseName(key)
	i := slices.IndexFunc(known, func(k string) bool {
		other := parseName(k)
		return oneSlip(key, strings.ToLower(k)) || n.meaning != "" && n.meaning == other.meaning && k != "pieces" ||
			n.isTurning() && other.isTurning()
	})
	if i < 0 && n.isSide() {
		i = slices.IndexFunc(known, func(k string) bool { return k == "size" || parseName(k).isSide() })
	}
	hint := fmt.Sprintf(`the keys here are %s, and a note may go under "comment"`, strings.Join(known, ", "))
	switch {
	case n.meaning == "depth":
		hint = "packlab packs in two dimensions; " + hint
	case n.meaning == "out of scope":
		hint = "packlab has no such rule"
	case i >= 0:
		hint = fmt.Sprintf("did you mean %q?", known[i])
	}
	return fmt.Errorf("the key %s is unknown; %s", scan.Quote(key), hint)
}

// A title may give a rule as "key: value", in two cells, or as a phrase such as "pieces may not turn".
var (
	keyAndValue = regexp.MustCompile(`^(?:(?:let|const|var)\s+)?["']?([^:=,;\t"']+)["']?([:=,;\t])[\s"]*([^#,;\t"]*)`)
	phraseWords = regexp.MustCompile(`(?i)\b(no|not|never|yes|with|without|do|must|cannot|be|all|pieces|parts|` +
		`allow|allowed|permitted|forbidden|prohibited|disabled|off|only|keep)\b`)
)

// ruleHints say how to give the rule of each meaning.
var ruleHints = map[string]string{
	"rotate":       `did you mean "rotate"? JSON and the typed form have that key, and every form takes --no-rotate`,
	"waste":        `did you mean "waste"? JSON and the typed form have that key, and every form takes --waste`,
	"board":        `did you mean "board"? JSON and the typed form have that key, and every form takes --board`,
	"height":       `did you mean "height"? JSON and the typed form have that key, and every form takes --board`,
	"width":        `did you mean "width"? JSON and the typed form have that key, and every form takes --width`,
	"out of scope": "packlab has no such rule",
}

// refuseRule refuses a title that looks like a rule, since it would be passed over. A side
// or a size in a title may only describe the board, unless its meaning is among the wanted.
func refuseRule(title textLine, wanted ...string) error {
	rule := ruleIn(title.trimmed(), wanted)
	if rule == "upright" {
		rule = "rotate"
	}
	if rule == "" {
		return nil
	}
	return scan.Errorf(title.number, "%v looks like a rule, and is not read as one; %s", title, ruleHints[rule])
}

// ruleIn returns the meaning of the rule that a title seems to give, or "".
func ruleIn(title string, wanted []string) string {
	match := keyAndValue.FindStringSubmatch(title)
	if match == nil {
		rest := phraseWords.ReplaceAllString(title, "")
		if n := parseName(rest); n.exact && n.isRule() && (rest != title || n.meaning == "upright") {
			return n.meaning
		}
		return ""
	}
	n, separator, value := parseName(match[1]), match[2], strings.TrimSpace(match[3])
	_, isTruth := truthWords[strings.ToLower(value)]
	oneWord := value != "" && !strings.Contains(value, " ")
	switch {
	case n.isRule() && (oneWord || n.exact && strings.Contains(":=", separator)):
		return n.meaning
	case n.meaning == "" && separator == ":" && isTruth:
		return "out of scope"
	case slices.Contains(wanted, n.meaning) && strings.IndexAny(value, digits) == 0:
		return n.meaning
	}
	return ""
}

// refuseRules is refuseRule for each title that is no comment.
func refuseRules(titles []textLine, wanted ...string) error {
	for _, title := range withoutComments(titles) {
		if err := refuseRule(title, wanted...); err != nil {
			return err
		}
	}
	return nil
}
