//go:build !purego

package relax

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 {
		fastest = kernels{valuesAVX2, weighAVX2, spreadAVX2, adjustAVX2, nextAboveAVX2}
	}
}

func valuesAVX2(values []int32, blocks []block, prices []int32, right, down int) int32
func weighAVX2(values []int32, best int32) int64
func spreadAVX2(weights []int32, blocks []block, scale float32, planes []int32, offsets *[4]int)
func adjustAVX2(prices, velocity, target, planes []int32, damping int32, rate float32) uint32
func nextAboveAVX2(shares []int32, threshold int32) int
