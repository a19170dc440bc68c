package axis

// fittedWeights has the weight of each term of the cost, without stacks and with them.
// fit_test.go says how they are fitted.
var fittedWeights = [terms][2]float32{
	pieceLength:    {1.83, 2.34},
	pieceSize:      {1.58, 1.8},
	pieceLogLength: {-0.4, -0.05},
	pieceLogSize:   {-0.17, 1.02},
	pieceArea:      {-0.7, 0.24},
	pieceSides:     {1.48, 0.55},
	pieceUnique:    {-0.32, -0.2},
	pieceTwin:      {0.26, 0.62},
	pieceCloses:    {-0.29, 0.07},
	pieceStray:     {0.83, 0.42},
	pieceLast:      {1.14, 0.41},
	eventEach:      {0.75, 0.1},
	eventPieces:    {1.6, 0.75},
	eventScale:     {1.07, 0.51},
	roomLength:     {-1.88, -0.82},
	roomSquare:     {0.26, 0.17},
	roomFits:       {-1.55, -0.64},
	roomPairs:      {-0.21, -0.06},
	roomWide:       {-0.62, -0.13},
	stepLog:        {-0.06, -0.25},
	stepFits:       {-0.51, -0.14},
	laterFits:      {-0.27, -0.41},
	laterCloses:    {-0.81, 0.01},
	openRoom:       {0.75, 0.71},
	openLog:        {-0.78, -0.23},
	openFits:       {-1.27, -0.6},
	openPairs:      {-0.45, -0.27},
	openCloses:     {-0.7, -0.4},
	lastRoom:       {0.29, -1.1},
	farGap:         {1.74, -1},
	columnEntropy:  {0, -1.49},
	columnLog:      {0, -0.49},
	columnExcess:   {0, 1.25},
	rowEntropy:     {0, -0.54},
	rowLog:         {0, -1.77},
	rowExcess:      {0, 2.11},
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
