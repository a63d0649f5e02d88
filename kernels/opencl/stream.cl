// A work item moves 16 bytes, with no loop over the array. Memory is the only limit.
// The first three also take the elements left over after the last 16 bytes.

kernel void streamRead(global uint* counters, global const uint* restrict in, ulong count, uint counterMask) {
    local uint sums[GROUP];
    const uint item = get_local_id(0);
    const ulong first = (ulong)get_group_id(0) * GROUP * READS_PER_ITEM + item;
    uint4 sum = (uint4)(first < count % 4 ? in[count - 1 - first] : 0, 0, 0, 0);
#pragma unroll
    for (int load = 0; load < READS_PER_ITEM; ++load)
        sum += first + load * GROUP < count / 4 ? ((global const uint4*)in)[first + load * GROUP] : (uint4)(0);
    sums[item] = sum.x + sum.y + sum.z + sum.w;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 16) {
        uint total = 0;
        for (int at = 0; at < GROUP; at += 16)
            total += sums[at + item];
        atomic_add(counters + ((get_group_id(0) * 16 + item) & counterMask), total);
    }
}

kernel void streamWrite(global uint* out, ulong count, uint multiplier) {
    const ulong at = get_global_id(0);
    if (at < count / 4)
        ((global uint4*)out)[at] = ((uint)(4 * at) + (uint4)(0, 1, 2, 3)) * multiplier;
    if (at < count % 4)
        out[count - 1 - at] = (uint)(count - 1 - at) * multiplier;
}

kernel void streamCopy(global uint* restrict out, global const uint* restrict in, ulong count) {
    const ulong at = get_global_id(0);
    if (at < count / 4)
        ((global uint4*)out)[at] = ((global const uint4*)in)[at];
    if (at < count % 4)
        out[count - 1 - at] = in[count - 1 - at];
}

kernel void streamTriad(global float* restrict out, global const float* restrict a, global const float* restrict b,
                        ulong count, float scalar) {
    const ulong at = get_global_id(0);
    if (at < count / 4)
        ((global float4*)out)[at] = ((global const float4*)a)[at] + scalar * ((global const float4*)b)[at];
    if (at < count % 4)
        out[count - 1 - at] = a[count - 1 - at] + scalar * b[count - 1 - at];
}
