// The scan of kernels/scan.h. A work item takes one pair of words. Memory is the only limit.

enum { None, Constant, Address, Random, Reference };

ulong2 patternAt(uint kind, ulong seed, ulong mask, ulong word) {
    ulong2 bits = kind == Constant ? (ulong2)(0) : 8 * (word + (ulong2)(0, 1)) + seed;
    if (kind == Random) {
        bits = (bits ^ (bits >> 29)) * 0x9e3779b97f4a7c15UL;
        bits = (bits ^ (bits >> 32)) * 0xd6e8feb86659fd93UL;
        bits ^= bits >> 32;
    }
    return bits ^ mask;
}

void note(volatile global uint* faults, ulong word, ulong expected, ulong found) {
    if (expected == found)
        return;
    atomic_or(faults + 2, (uint)(expected ^ found));
    atomic_or(faults + 3, (uint)((expected ^ found) >> 32));
    const uint place = faults[0] >= MOST_FAULTS ? KEPT_FAULTS : atomic_inc(faults);
    if (place < KEPT_FAULTS)
        vstore3((ulong3)(word, expected, found), place, (global ulong*)(faults + 4));
}

kernel void scanWords(global ulong2* words, global const ulong2* reference, global uint* faults, ulong pairs,
                      ulong firstWord, uint downwards, uint expectedKind, ulong expectedSeed, ulong expectedMask,
                      uint writtenKind, ulong writtenSeed, ulong writtenMask) {
    const ulong block = downwards ? get_num_groups(0) - 1 - get_group_id(0) : get_group_id(0);
    const ulong pair = block * GROUP + get_local_id(0);
    const ulong word = firstWord + 2 * pair;
    if (pair >= pairs)
        return;
    if (expectedKind != None) {
        const ulong2 found = words[pair];
        const ulong2 expected =
            expectedKind == Reference ? reference[pair] : patternAt(expectedKind, expectedSeed, expectedMask, word);
        note(faults, word, expected.x, found.x);
        note(faults, word + 1, expected.y, found.y);
    }
    if (writtenKind != None)
        words[pair] = patternAt(writtenKind, writtenSeed, writtenMask, word);
}
