package document

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const defineFitTable = `\providecommand{\fittable}[1]{\ifdefined\resizebox` +
	`\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}\else#1\fi}`

// WriteLaTeX writes d as a fragment to \input, with those figures that are saved as PDF.
func (d Document) WriteLaTeX(w io.Writer) error {
	var p page
	p.line(`% For \input after \usepackage{booktabs}. Plots need graphicx, which also shrinks wide tables.`)
	p.line(defineFitTable)
	p.line(`\section*{`, latex(d.Title), "}")
	for _, text := range d.Lead {
		p.line("\n", latex(text))
	}
	for _, section := range d.Sections {
		for _, figure := range section.Figures {
			if strings.Contains(figure.Link, `"`) || Visible(figure.Link) != figure.Link {
				return fmt.Errorf("TeX cannot open %q: give the folder no quotes or line breaks", figure.Link)
			}
		}
		p.latexSection(section)
	}
	return p.writeTo(w)
}

func (p *page) latexSection(s Section) {
	p.line("\n", `\subsection*{`, latex(s.Title), "}")
	if len(s.Items) > 0 {
		p.line(`\begin{itemize}`)
		for _, item := range s.Items {
			p.line(`\item `, latex(item))
		}
		p.line(`\end{itemize}`)
	}
	for _, table := range s.Tables {
		if table.Caption != "" {
			p.line("\n", `\subsubsection*{`, latex(table.Caption), "}")
		}
		for _, part := range table.pages() {
			p.WriteString(`\begin{center}`)
			p.latexTable(part)
			p.line(`\end{center}`)
		}
	}
	for _, text := range s.Text {
		p.line("\n", latex(text))
	}
	for _, command := range s.Commands {
		p.line("\n", `{\footnotesize\raggedright\ttfamily\# `, latex(command.Label), `\newline`)
		p.line(latex(command.Line), `\par}`)
	}
	for _, figure := range s.Figures {
		if figure.PDF && figure.Link != "" {
			p.line("\n", `\begin{center}`)
			p.line(`\includegraphics[width=0.8\linewidth]{`, latexPath(figure.Link), `.pdf}\\*`)
			p.line(`{\small `, latex(figure.Caption), "}\n", `\end{center}`)
		}
	}
}

// LaTeXFloat returns a table as a float to \input. Its Summary is the caption, and
// the label is trusted. What would not fit the page goes on in further floats.
func (t Table) LaTeXFloat(label string) []byte {
	var p page
	p.line(`% For \input after \usepackage{booktabs}. With graphicx, a wide table shrinks to fit.`)
	p.line(defineFitTable)
	for i, part := range t.pages() {
		p.line(`\begin{table}[htbp]`)
		if i == 0 {
			p.line(`\caption{`, latex(t.Summary), "}\n", `\label{`, label, "}")
		} else {
			p.line(`Table~\ref{`, label, `}, continued.\par`)
		}
		p.WriteString(`\smallskip\centering`)
		p.latexTable(part)
		p.line(`\end{table}`)
	}
	return []byte(p.String())
}

// pages cuts t up, since a tabular does not break across pages, and can shrink only so far.
func (t Table) pages() (pages []Table) {
	const rowsToAPage, characters, solvers = 45, 130, 6
	embolden := func(cell string) string { return `\textbf{` + cell + "}" }
	for _, part := range t.marked(latex, embolden).cut(t.cuts(characters, solvers)) {
		for rows := range slices.Chunk(part.Rows, rowsToAPage) {
			pages = append(pages, Table{Columns: part.Columns, Rows: rows})
		}
	}
	return pages
}

// latexTable writes one of the pages.
func (p *page) latexTable(t Table) {
	layout := ""
	for _, column := range t.Columns {
		if column.Numeric {
			layout += "r"
		} else {
			layout += "l"
		}
	}
	p.line(`\footnotesize\setlength{\tabcolsep}{3pt}\fittable{%`)
	p.line(`\begin{tabular}{`, layout, "}\n", `\toprule`)
	if t.Grouped() {
		p.latexGroups(t.Spans())
	}
	p.line(strings.Join(escapeAll(t.header(), latex), " & "), ` \\`, "\n", `\midrule`)
	for _, row := range t.Rows {
		p.line(strings.Join(row, " & "), ` \\`)
	}
	p.line(`\bottomrule`, "\n", `\end{tabular}}`)
}

func (p *page) latexGroups(spans []Span) {
	cells, rules := make([]string, len(spans)), ""
	for i, span := range spans {
		if span.Group != "" {
			cells[i] = fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, span.Size, latex(span.Group))
			rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, span.First+1, span.First+span.Size)
		}
	}
	p.line(strings.Join(cells, " & "), ` \\`, "\n", rules)
}

// latexPath spells the characters of a file's name that TeX would act on, by the kernel's constants for them.
var latexPath = strings.NewReplacer(
	"%", `\csname c_percent_str\endcsname `,
	"#", `\csname c_hash_str\endcsname `,
	"{", `\csname c_left_brace_str\endcsname `,
	"}", `\csname c_right_brace_str\endcsname `,
	`\`, `\csname c_backslash_str\endcsname `,
	"~", `\csname c_tilde_str\endcsname `,
	"^", `\csname c_circumflex_str\endcsname `,
	" ", `\space `,
).Replace

// latex escapes text for any engine and font encoding. A character that plain
// pdflatex would stop at becomes its code point.
func latex(text string) string {
	var out strings.Builder
	text = Visible(text)
	for i, r := range text {
		switch symbol := latexSymbol(r); {
		case symbol != "":
			out.WriteString(symbol)
		case strings.ContainsRune(`#$%&_{}`, r):
			out.WriteString(`\` + string(r))
		case strings.ContainsRune(`[]*`, r), // after \\ or \item, these would be arguments
			(r == '-' || r == ',') && strings.HasPrefix(text[i+1:], string(r)): // and these, ligatures
			out.WriteString("{" + string(r) + "}")
			if r == '-' || r == ',' {
				out.WriteString("{}")
			}
		case r <= '~' || accented(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, "{[U+%04X]}", r)
		}
	}
	return out.String()
}

func latexSymbol(r rune) string {
	switch r {
	case '\\':
		return `\textbackslash{}`
	case '~':
		return `\textasciitilde{}`
	case '^':
		return `\textasciicircum{}`
	case '|':
		return `\textbar{}`
	case '<':
		return `\textless{}`
	case '>':
		return `\textgreater{}`
	case '"':
		return `\texttt{\char34}`
	case '\'':
		return `\textquotesingle{}`
	case '`':
		return `\textasciigrave{}`
	case 'µ':
		return `$\mu$`
	case '×':
		return `$\times$`
	}
	return ""
}

// accented reports whether r is a letter of Latin-1 that TeX's original fonts have or can compose.
func accented(r rune) bool {
	return r <= 'ÿ' && (norm.NFD.String(string(r)) != string(r) || strings.ContainsRune("ßæÆøØ", r))
}
