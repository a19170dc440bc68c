//go:build !purego

package relax

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		fastest = kernels{valuesAVX2, weighAVX2, spreadAVX2, adjustAVX2, nextAboveAVX2,
			raiseAVX2, largestAVX2, totalAVX2, slopeAVX2, dotAVX2, addScaledAVX2, multiplyAVX2, moveAVX2}
	}
}

func valuesAVX2(values []int32, blocks []block, prices []int32, right, down int) int32
func weighAVX2(values []int32, best int32) int64
func spreadAVX2(weights []int32, blocks []block, scale float32, planes []int32, offsets *[4]int)
func adjustAVX2(prices, velocity, target, planes []int32, damping int32, rate float32) uint32
func nextAboveAVX2(shares []int32, threshold int32) int
func raiseAVX2(values []int32, members []block, amount int32)
func largestAVX2(values []int32) int32
func totalAVX2(shares []int32, members []block) float32
func slopeAVX2(gradient, scale []float32, target, planes []int32, damping int32) uint32
func dotAVX2(a, b []float32) float32
func addScaledAVX2(to, from []float32, factor float32)
func multiplyAVX2(to, a, b []float32, factor float32)
func moveAVX2(prices []int32, step []float32, factor float32)
