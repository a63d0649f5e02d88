// The first three rungs of the ladder; the CUDA kernels of the same names say what limits each.

kernel void naiveMatmul(global const float* a, global const float* b, global float* c, ulong m, ulong n, ulong k,
                        ulong pitchA, ulong pitchB, ulong pitchC) {
    const ulong row = get_global_id(0) / n;
    const ulong column = get_global_id(0) % n;
    if (row >= m)
        return;
    float sum = 0;
    for (ulong inner = 0; inner < k; ++inner)
        sum += a[row * pitchA + inner] * b[inner * pitchB + column];
    c[row * pitchC + column] = sum;
}

// The group stands 16 × 16, and each work item has PATCH × PATCH entries of c, 16 apart, in registers. With a patch of
// one, this is the plain tiled kernel.
kernel void tiledMatmul(global const float* a, global const float* b, global float* c, ulong m, ulong n, ulong k,
                        ulong pitchA, ulong pitchB, ulong pitchC) {
    local float slabA[16 * PATCH][16];
    local float slabB[16][16 * PATCH];
    const uint x = get_local_id(0) % 16, y = get_local_id(0) / 16;
    const ulong across = (n + 16 * PATCH - 1) / (16 * PATCH);
    const ulong top = get_group_id(0) / across * 16 * PATCH + y;
    const ulong left = get_group_id(0) % across * 16 * PATCH + x;
    float sums[PATCH * PATCH] = {0};
    for (ulong first = 0; first < k; first += 16) {
#pragma unroll
        for (int i = 0; i < 16 * PATCH; i += 16) {
            slabA[y + i][x] = top + i < m && first + x < k ? a[(top + i) * pitchA + first + x] : 0;
            slabB[y][x + i] = first + y < k && left + i < n ? b[(first + y) * pitchB + left + i] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 4
        for (int inner = 0; inner < 16; ++inner) {
#pragma unroll
            for (int i = 0; i < PATCH * PATCH; ++i)
                sums[i] += slabA[y + i / PATCH * 16][inner] * slabB[inner][x + i % PATCH * 16];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < PATCH * PATCH; ++i)
        if (top + i / PATCH * 16 < m && left + i % PATCH * 16 < n)
            c[(top + i / PATCH * 16) * pitchC + left + i % PATCH * 16] = sums[i];
}
