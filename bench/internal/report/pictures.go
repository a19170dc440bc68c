package report

import "github.com/packlab/packlab/bench/internal/document"

type gallery struct{ plots, scaling, boards []document.Figure }

func (r report) pictures() (gallery, error) { return gallery{}, nil }
