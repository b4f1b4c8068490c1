# uint32_t absorb(uint32_t sum, const uint8_t *data, size_t size)
        .text
        .globl absorb
absorb: beqz  a2, 2f
# else there are bytes; the preprocessor would take this comment for a directive
1:      lbu   t0, 0(a1)
        slli  t1, a0, 5
        add   a0, a0, t1
        add   a0, a0, t0
        addi  a0, a0, 1
        addi  a1, a1, 1
        addi  a2, a2, -1
        bnez  a2, 1b
2:      slli  t0, a0, 16
        slli  t1, a0, 6
        add   t0, t0, t1
        sub   a0, t0, a0
        ret
