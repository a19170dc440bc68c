package axis

// fittedWeights has the weight of each term of the cost, without stacks and with them.
// fit_test.go says how they are fitted.
var fittedWeights = [terms][2]float32{
	pieceLength:    {1.83, 1.99},
	pieceSize:      {1.58, 1.34},
	pieceLogLength: {-0.4, 0.14},
	pieceLogSize:   {-0.17, 1.47},
	pieceArea:      {-0.7, -0.24},
	pieceSides:     {1.48, 0.61},
	pieceUnique:    {-0.32, -0.24},
	pieceTwin:      {0.26, 0.75},
	pieceCloses:    {-0.29, 0.06},
	pieceStray:     {0.83, 0.1},
	pieceLast:      {1.14, 0.5},
	eventEach:      {0.75, 0.98},
	eventPieces:    {1.6, -0.71},
	eventScale:     {1.07, 1.49},
	roomLength:     {-1.88, -0.46},
	roomSquare:     {0.26, 0.18},
	roomFits:       {-1.55, -0.34},
	roomPairs:      {-0.21, 0.13},
	roomWide:       {-0.62, -0.2},
	stepLog:        {-0.06, -0.38},
	stepFits:       {-0.51, 0.03},
	laterFits:      {-0.27, -0.28},
	laterCloses:    {-0.81, -0.13},
	openRoom:       {0.75, 1.53},
	openLog:        {-0.78, 0.16},
	openFits:       {-1.27, -0.72},
	openPairs:      {-0.45, -0.38},
	openCloses:     {-0.7, -0.47},
	lastRoom:       {0.29, -1.46},
	farGap:         {1.74, -1.23},
	columnEntropy:  {0, -1.58},
	columnLog:      {0, 1.31},
	columnExcess:   {0, 1.77},
	rowEntropy:     {0, -0.48},
	rowLog:         {0, -2.04},
	rowExcess:      {0, 2.66},
}

// fitted returns the weights that suit a scheme.
func (s *scheme) fitted() (w weights) {
	for term, pair := range fittedWeights {
		w[term] = pair[0]
		if s.columns != nil {
			w[term] = pair[1]
		}
	}
	return w
}
