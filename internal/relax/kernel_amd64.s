//go:build !purego

#include "textflag.h"

// Each routine gives, bit for bit, the result of its namesake in kernel.go.

// laneShifts move bit i of a block to the sign of lane i.
DATA laneShifts<>+0(SB)/8, $0x0000001e0000001f
DATA laneShifts<>+8(SB)/8, $0x0000001c0000001d
DATA laneShifts<>+16(SB)/8, $0x0000001a0000001b
DATA laneShifts<>+24(SB)/8, $0x0000001800000019
GLOBL laneShifts<>(SB), RODATA|NOPTR, $32

#define SPLAT(value, x, y) MOVL value, AX; VMOVD AX, x; VPBROADCASTD x, y

// LARGEST_OF_Y2 and SUM_OF_Y6 reduce the lanes of a register to AX, and FOLD those of Y2 to X2.
#define LARGEST_OF_Y2 \
	VEXTRACTI128 $1, Y2, X0    \
	VPMAXSD      X0, X2, X2    \
	VPSHUFD      $0x4e, X2, X0 \
	VPMAXSD      X0, X2, X2    \
	VPSHUFD      $0xb1, X2, X0 \
	VPMAXSD      X0, X2, X2    \
	VMOVD        X2, AX

#define SUM_OF_Y6 \
	VEXTRACTI128 $1, Y6, X0 \
	VPADDD       X0, X6, X6 \
	VPHADDD      X6, X6, X6 \
	VPHADDD      X6, X6, X6 \
	VMOVD        X6, AX

#define FOLD \
	VEXTRACTF128 $1, Y2, X0 \
	VADDPS       X0, X2, X2 \
	VHADDPS      X2, X2, X2 \
	VHADDPS      X2, X2, X2

// BALANCE reads and clears the planes R8 to R11 at point CX, with the targets at DX,
// zero in Y7, the damping in Y8 and 1<<30-1 in Y10. It leaves off in Y2 and the
// traffic in Y3, and adds to the imbalance in Y6.
#define BALANCE \
	VMOVDQU (R8)(CX*4), Y0      \
	VPADDD  (R11)(CX*4), Y0, Y0 \
	VMOVDQU (R9)(CX*4), Y1      \
	VPADDD  (R10)(CX*4), Y1, Y1 \
	VMOVDQU Y7, (R8)(CX*4)      \
	VMOVDQU Y7, (R9)(CX*4)      \
	VMOVDQU Y7, (R10)(CX*4)     \
	VMOVDQU Y7, (R11)(CX*4)     \
	VMOVDQU (DX)(CX*4), Y2      \
	VPABSD  Y2, Y3              \
	VPADDD  Y0, Y3, Y3          \
	VPADDD  Y1, Y3, Y3          \
	VPAND   Y10, Y3, Y3         \
	VPADDD  Y8, Y3, Y3          \
	VPSUBD  Y0, Y2, Y2          \
	VPADDD  Y1, Y2, Y2          \
	VPMINSD Y3, Y2, Y2          \
	VPSUBD  Y3, Y7, Y4          \
	VPMAXSD Y4, Y2, Y2          \
	VPABSD  Y2, Y4              \
	VPSRLD  $10, Y4, Y4         \
	VPADDD  Y4, Y6, Y6

// MEMBER reads the member at SI: AX is the offset of its block, and Y1 its mask.
#define MEMBER \
	MOVL         (SI), AX    \
	SHRL         $8, AX      \
	SHLQ         $5, AX      \
	VPBROADCASTD (SI), Y1    \
	VPSLLVD      Y4, Y1, Y1  \
	VPSRAD       $31, Y1, Y1 \
	ADDQ         $4, SI

// func valuesAVX2(values []int32, blocks []block, prices []int32, right, down int) int32
TEXT ·valuesAVX2(SB), NOSPLIT, $0-92
	MOVQ values_base+0(FP), DI
	MOVQ blocks_base+24(FP), SI
	MOVQ blocks_len+32(FP), CX
	MOVQ prices_base+48(FP), R8
	MOVQ right+72(FP), BX
	MOVQ down+80(FP), DX
	LEAQ (R8)(BX*4), R9
	LEAQ (R8)(DX*4), R10
	LEAQ (R10)(BX*4), R11
	SPLAT($0xc0000000, X3, Y3) // absent
	VMOVDQU laneShifts<>(SB), Y4
	VMOVDQA Y3, Y2             // the best so far
	JMP     test

loop:
	MOVL         (SI), AX
	SHRL         $8, AX
	VPBROADCASTD (SI), Y1
	VPSLLVD      Y4, Y1, Y1
	VMOVDQU      (R8)(AX*4), Y0
	VPSUBD       (R9)(AX*4), Y0, Y0
	VPSUBD       (R10)(AX*4), Y0, Y0
	VPADDD       (R11)(AX*4), Y0, Y0
	VBLENDVPS    Y1, Y0, Y3, Y0
	VPMAXSD      Y0, Y2, Y2
	VMOVDQU      Y0, (DI)
	ADDQ         $32, DI
	ADDQ         $4, SI

test:
	DECQ CX
	JGE  loop

	LARGEST_OF_Y2
	MOVL AX, ret+88(FP)
	VZEROUPPER
	RET

// func weighAVX2(values []int32, best int32) int64
TEXT ·weighAVX2(SB), NOSPLIT, $0-40
	MOVQ values_base+0(FP), DI
	MOVQ values_len+8(FP), CX
	SPLAT(best+24(FP), X8, Y8)
	SPLAT($1023, X9, Y9)
	SPLAT($176, X10, Y10)
	SPLAT($688, X11, Y11)
	SPLAT($0x100000, X12, Y12)
	VPXOR Y6, Y6, Y6 // four 64-bit totals
	VPXOR Y7, Y7, Y7 // zero
	JMP   test

loop:
	VPSUBD   (DI), Y8, Y0 // below
	VPSRLD   $6, Y0, Y1
	VPAND    Y9, Y1, Y1   // f
	VPMADDWD Y10, Y1, Y2
	VPSRLD   $10, Y2, Y2
	VPSUBD   Y2, Y11, Y2
	VPMADDWD Y1, Y2, Y2
	VPSUBD   Y2, Y12, Y2
	VPSRLD   $16, Y0, Y0
	VPSRLVD  Y0, Y2, Y2
	VMOVDQU  Y2, (DI)
	VPSRLQ   $32, Y2, Y1
	VPADDD   Y1, Y2, Y2
	VPBLENDD $0xaa, Y7, Y2, Y2
	VPADDQ   Y2, Y6, Y6
	ADDQ     $32, DI

test:
	SUBQ $8, CX
	JGE  loop

	VEXTRACTI128 $1, Y6, X0
	VPADDQ       X0, X6, X6
	VPSHUFD      $0x4e, X6, X0
	VPADDQ       X0, X6, X6
	VMOVQ        X6, ret+32(FP)
	VZEROUPPER
	RET

#define ACCUMULATE(plane) VPADDD (plane)(AX*4), Y0, Y1; VMOVDQU Y1, (plane)(AX*4)

// func spreadAVX2(weights []int32, blocks []block, scale float32, planes []int32, offsets *[4]int)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-88
	MOVQ weights_base+0(FP), DI
	MOVQ blocks_base+24(FP), SI
	MOVQ blocks_len+32(FP), CX
	MOVQ planes_base+56(FP), BX
	MOVQ offsets+80(FP), DX
	MOVQ 0(DX), AX
	LEAQ (BX)(AX*4), R8
	MOVQ 8(DX), AX
	LEAQ (BX)(AX*4), R9
	MOVQ 16(DX), AX
	LEAQ (BX)(AX*4), R10
	MOVQ 24(DX), AX
	LEAQ (BX)(AX*4), R11
	VBROADCASTSS scale+48(FP), Y2
	JMP  test

loop:
	MOVL       (SI), AX
	SHRL       $8, AX
	VCVTDQ2PS  (DI), Y0
	VMULPS     Y2, Y0, Y0
	VCVTTPS2DQ Y0, Y0
	VMOVDQU    Y0, (DI)
	ACCUMULATE(R8)
	ACCUMULATE(R9)
	ACCUMULATE(R10)
	ACCUMULATE(R11)
	ADDQ       $32, DI
	ADDQ       $4, SI

test:
	DECQ CX
	JGE  loop
	VZEROUPPER
	RET

// func adjustAVX2(prices, velocity, target, planes []int32, damping int32, rate float32) uint32
TEXT ·adjustAVX2(SB), NOSPLIT, $0-108
	MOVQ prices_base+0(FP), DI
	MOVQ prices_len+8(FP), CX
	MOVQ velocity_base+24(FP), SI
	MOVQ target_base+48(FP), DX
	MOVQ planes_base+72(FP), R8
	LEAQ (R8)(CX*4), R9
	LEAQ (R9)(CX*4), R10
	LEAQ (R10)(CX*4), R11
	SPLAT(damping+96(FP), X8, Y8)
	VBROADCASTSS rate+100(FP), Y9
	SPLAT($0x3fffffff, X10, Y10)
	SPLAT($0x07ffffff, X11, Y11) // maxPrice
	VPXOR  Y7, Y7, Y7            // zero
	VPXOR  Y6, Y6, Y6            // imbalance
	VPSUBD Y11, Y7, Y12
	JMP    test

loop:
	BALANCE
	VCVTDQ2PS  Y2, Y2
	VCVTDQ2PS  Y3, Y3
	VDIVPS     Y3, Y2, Y2
	VMULPS     Y9, Y2, Y2
	VCVTTPS2DQ Y2, Y2              // step
	VMOVDQU    (SI)(CX*4), Y0
	VPSRAD     $2, Y0, Y1
	VPSUBD     Y1, Y0, Y0
	VPADDD     Y2, Y0, Y0
	VMOVDQU    Y0, (SI)(CX*4)
	VPADDD     (DI)(CX*4), Y0, Y0
	VPMINSD    Y11, Y0, Y0
	VPMAXSD    Y12, Y0, Y0
	VMOVDQU    Y0, (DI)(CX*4)

test:
	SUBQ $8, CX
	JGE  loop

	SUM_OF_Y6
	MOVL AX, ret+104(FP)
	VZEROUPPER
	RET

// func nextAboveAVX2(shares []int32, threshold int32) int
TEXT ·nextAboveAVX2(SB), NOSPLIT, $0-40
	MOVQ shares_base+0(FP), SI
	MOVQ shares_len+8(FP), CX
	SPLAT(threshold+24(FP), X1, Y1)
	XORL BX, BX
	JMP  test

loop:
	VMOVDQU  (SI)(BX*4), Y0
	VPCMPGTD Y1, Y0, Y0
	VTESTPS  Y0, Y0
	JNE      done
	ADDQ     $8, BX

test:
	CMPQ BX, CX
	JLT  loop

done:
	MOVQ BX, ret+32(FP)
	VZEROUPPER
	RET

// func raiseAVX2(values []int32, members []block, amount int32)
TEXT ·raiseAVX2(SB), NOSPLIT, $0-52
	MOVQ values_base+0(FP), DI
	MOVQ members_base+24(FP), SI
	MOVQ members_len+32(FP), CX
	SPLAT(amount+48(FP), X3, Y3)
	VMOVDQU laneShifts<>(SB), Y4
	JMP test

loop:
	MEMBER
	VPAND   Y3, Y1, Y1
	VPADDD  (DI)(AX*1), Y1, Y1
	VMOVDQU Y1, (DI)(AX*1)

test:
	DECQ CX
	JGE  loop
	VZEROUPPER
	RET

// func largestAVX2(values []int32) int32
TEXT ·largestAVX2(SB), NOSPLIT, $0-28
	MOVQ values_base+0(FP), DI
	MOVQ values_len+8(FP), CX
	SPLAT($0xc0000000, X2, Y2) // absent
	JMP test

loop:
	VPMAXSD (DI)(CX*4), Y2, Y2

test:
	SUBQ $8, CX
	JGE  loop
	LARGEST_OF_Y2
	MOVL AX, ret+24(FP)
	VZEROUPPER
	RET

// func totalAVX2(shares []int32, members []block) float32
TEXT ·totalAVX2(SB), NOSPLIT, $0-52
	MOVQ    shares_base+0(FP), DI
	MOVQ    members_base+24(FP), SI
	MOVQ    members_len+32(FP), CX
	VMOVDQU laneShifts<>(SB), Y4
	VPXOR   Y2, Y2, Y2
	JMP test

loop:
	MEMBER
	VPAND     (DI)(AX*1), Y1, Y1
	VCVTDQ2PS Y1, Y1
	VADDPS    Y1, Y2, Y2

test:
	DECQ CX
	JGE  loop
	FOLD
	VMOVSS X2, ret+48(FP)
	VZEROUPPER
	RET

// func slopeAVX2(gradient, scale []float32, target, planes []int32, damping int32) uint32
TEXT ·slopeAVX2(SB), NOSPLIT, $0-108
	MOVQ gradient_base+0(FP), DI
	MOVQ gradient_len+8(FP), CX
	MOVQ scale_base+24(FP), SI
	MOVQ target_base+48(FP), DX
	MOVQ planes_base+72(FP), R8
	LEAQ (R8)(CX*4), R9
	LEAQ (R9)(CX*4), R10
	LEAQ (R10)(CX*4), R11
	SPLAT(damping+96(FP), X8, Y8)
	SPLAT($0x3fffffff, X10, Y10)
	SPLAT($0x49800000, X11, Y11) // one, as a float32
	SPLAT($0x35800000, X12, Y12) // its inverse
	VPXOR Y7, Y7, Y7
	VPXOR Y6, Y6, Y6
	JMP test

loop:
	BALANCE
	VCVTDQ2PS Y2, Y2
	VCVTDQ2PS Y3, Y3
	VMULPS    Y12, Y2, Y2
	VDIVPS    Y3, Y11, Y3
	VMOVUPS   Y2, (DI)(CX*4)
	VMOVUPS   Y3, (SI)(CX*4)

test:
	SUBQ $8, CX
	JGE  loop
	SUM_OF_Y6
	MOVL AX, ret+104(FP)
	VZEROUPPER
	RET

// func dotAVX2(a, b []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ  a_base+0(FP), DI
	MOVQ  a_len+8(FP), CX
	MOVQ  b_base+24(FP), SI
	VPXOR Y2, Y2, Y2
	JMP test

loop:
	VMOVUPS (DI), Y0
	VMULPS  (SI), Y0, Y0
	VADDPS  Y0, Y2, Y2
	ADDQ    $32, DI
	ADDQ    $32, SI

test:
	SUBQ $8, CX
	JGE  loop
	FOLD
	VMOVSS X2, ret+48(FP)
	VZEROUPPER
	RET

// func addScaledAVX2(to, from []float32, factor float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         from_base+24(FP), SI
	VBROADCASTSS factor+48(FP), Y1
	JMP test

loop:
	VMULPS  (SI)(CX*4), Y1, Y0
	VADDPS  (DI)(CX*4), Y0, Y0
	VMOVUPS Y0, (DI)(CX*4)

test:
	SUBQ $8, CX
	JGE  loop
	VZEROUPPER
	RET

// func multiplyAVX2(to, a, b []float32, factor float32)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-76
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         a_base+24(FP), SI
	MOVQ         b_base+48(FP), DX
	VBROADCASTSS factor+72(FP), Y1
	JMP test

loop:
	VMOVUPS (SI)(CX*4), Y0
	VMULPS  (DX)(CX*4), Y0, Y0
	VMULPS  Y1, Y0, Y0
	VMOVUPS Y0, (DI)(CX*4)

test:
	SUBQ $8, CX
	JGE  loop
	VZEROUPPER
	RET

// func moveAVX2(prices []int32, step []float32, factor float32)
TEXT ·moveAVX2(SB), NOSPLIT, $0-52
	MOVQ         prices_base+0(FP), DI
	MOVQ         prices_len+8(FP), CX
	MOVQ         step_base+24(FP), SI
	VBROADCASTSS factor+48(FP), Y1
	SPLAT($0x07ffffff, X2, Y2) // maxPrice
	SPLAT($0xf8000001, X3, Y3) // -maxPrice
	JMP test

loop:
	VMULPS     (SI)(CX*4), Y1, Y0
	VCVTTPS2DQ Y0, Y0
	VPADDD     (DI)(CX*4), Y0, Y0
	VPMINSD    Y2, Y0, Y0
	VPMAXSD    Y3, Y0, Y0
	VMOVDQU    Y0, (DI)(CX*4)

test:
	SUBQ $8, CX
	JGE  loop
	VZEROUPPER
	RET
