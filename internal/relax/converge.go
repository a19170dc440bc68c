package relax

// The prices of the fractional tiling of maximum entropy are those that minimise
// Fit.Entropy, a smooth convex function whose gradient is the imbalance. Sweep
// walks down it with momentum, which is the cheapest way to a rough fit. But the
// reason why a near miss has no tiling lies in the directions in which that function is
// nearly flat, and there momentum crawls. Converge uses the limited-memory BFGS
// method (Nocedal, "Updating quasi-Newton matrices with limited storage", 1980),
// which learns those directions from its last few steps. A step costs a sweep and
// some twenty passes over the prices.

import "math"

const (
	// remembered is the number of steps from which the curvature is estimated.
	remembered = 2
	// longestStep bounds the length of a step, in doublings of shares.
	longestStep = 80
	// overshoot is the rise in entropy, beyond its rounding errors, at which most of
	// a step is taken back, up to retreats times.
	overshoot = 1 << priceBits / 2
	retreats  = 3
)

// A secant is a step, the fall in the gradient along it, and their dot product.
type secant struct {
	step, fall []float32
	curvature  float32
}

// descent is the state of the method. Each vector has the grid points, and then
// the priced bounds.
type descent struct {
	gradient []float32 // downhill
	scale    []float32 // the inverse of the traffic, which stands in for the curvature
	secants  [remembered + 1]secant
	known    int     // secants[:known] are complete, the newest first; the last is in the making
	gain     float32 // how much longer than scale says the steps should be
	room     []float32
}

func (d *descent) reset(length int) {
	if need := (2*remembered + 4) * length; len(d.room) < need {
		d.room = make([]float32, need+need/8)
	}
	vector := func(i int) []float32 { return d.room[i*length:][:length] }
	d.gradient, d.scale, d.known, d.gain = vector(0), vector(1), 0, 1
	for i := range d.secants {
		d.secants[i] = secant{step: vector(2 + 2*i), fall: vector(3 + 2*i)}
	}
}

// Converge sweeps until the imbalance is below tolerance: at least least times,
// and at most about most. Like Sweep, it returns false if the prices prove that no
// tiling exists. Either way the prices are those that were last looked at.
func (f *Fit) Converge(least, most int, tolerance float32) bool {
	d := &f.descent
	d.reset(len(f.Prices) + (len(f.priced)+lanes-1)&^(lanes-1))
	before, retreated := int64(math.MaxInt64/2), 0
	for sweep := 1; ; sweep++ {
		if !f.share(true) {
			clear(f.planes)
			return false
		}
		f.measure()
		if f.meter.Err() != nil {
			return true
		}
		if step := d.secants[remembered].step; f.Entropy > before+overshoot && retreated < retreats {
			f.step(step, -0.75)
			f.addScaled(step, step, -0.75)
			retreated++
			continue
		}
		if sweep >= most || sweep >= least && f.Imbalance < tolerance {
			return true
		}
		if sweep > 1 {
			f.learn()
		}
		if !f.advance() {
			return true
		}
		before, retreated = f.Entropy, 0
	}
}

// measure sets the gradient, the scale and the imbalance from the shares.
func (f *Fit) measure() {
	d, n := &f.descent, len(f.Prices)
	imbalance := float32(f.slope(d.gradient[:n], d.scale[:n], f.target, f.planes, damping)) / 1024
	clear(d.gradient[n:])
	clear(d.scale[n:])
	for k, b := range f.priced {
		off := float32(float32(b.Sign()) * (float32(b.Count) - f.counted[k]))
		if off > 0 || b.Multiplier > 0 { // otherwise the bound holds by itself
			d.gradient[n+k], d.scale[n+k] = off, 1.5/(f.counted[k]+float32(b.Count))
			imbalance += float32(2 * max(off, -off))
		}
	}
	f.Imbalance = imbalance / float32(f.pieces)
	f.meter.Spend(200 + 2*n + len(f.outline))
}

// learn completes the secant of the last step, and keeps it if the function curves along it.
func (f *Fit) learn() {
	d := &f.descent
	latest := d.secants[remembered]
	f.addScaled(latest.fall, d.gradient, -1)
	latest.curvature = f.dot(latest.step, latest.fall)
	if latest.curvature < 1e-6 {
		return
	}
	copy(d.secants[1:], d.secants[:remembered])
	d.secants[0], d.known = latest, min(d.known+1, remembered)
	scaled := d.secants[remembered].step // which is free until the next step
	f.multiply(scaled, latest.fall, d.scale, 1)
	d.gain = min(latest.curvature/f.dot(scaled, latest.fall), 8)
}

// advance takes a step, by Nocedal's two loops. It returns false if that is out of range.
func (f *Fit) advance() bool {
	d := &f.descent
	step, n := d.secants[remembered].step, len(f.Prices)
	copy(d.secants[remembered].fall, d.gradient)
	copy(step, d.gradient)
	var parts [remembered]float32
	for i, s := range d.secants[:d.known] {
		parts[i] = f.dot(s.step, step) / s.curvature
		f.addScaled(step, s.fall, -parts[i])
	}
	f.multiply(step, step, d.scale, d.gain)
	for i := d.known - 1; i >= 0; i-- {
		s := d.secants[i]
		f.addScaled(step, s.step, parts[i]-f.dot(s.fall, step)/s.curvature)
	}
	length := float32(math.Sqrt(float64(f.dot(step, step))))
	if !(length < 1e9) {
		return false
	}
	if length > longestStep {
		f.addScaled(step, step, longestStep/length-1)
	}
	for k, b := range f.priced {
		step[n+k] = max(step[n+k], -float32(b.Multiplier)/(1<<priceBits))
		if d.scale[n+k] == 0 {
			step[n+k] = 0
		}
	}
	f.step(step, 1)
	return true
}

// step moves the prices and the multipliers by a part of a step.
func (f *Fit) step(step []float32, part float32) {
	part *= 1 << priceBits
	f.move(f.Prices, step, part)
	for k, b := range f.priced {
		b.Multiplier = min(max(b.Multiplier+int32(float32(step[len(f.Prices)+k]*part)), 0), f.maxMultiplier())
	}
}
