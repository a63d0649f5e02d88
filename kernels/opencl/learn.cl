// The operations of kernels/learn.h, with a work item for each entry. CLBlast does the products, into `sums`.

enum { Hidden, Output, Backward, Update };

typedef struct {
    uint step, steps;
    float stepSize, floor;
} Clock;

kernel void gatherPictures(global const uchar* pixels, global const Clock* clock, global uint* picked,
                           global float* out, ulong pictures, ulong batch, ulong width, ulong pitch) {
    const ulong row = get_global_id(0) / width;
    const ulong column = get_global_id(0) % width;
    if (row >= batch)
        return;
    const ulong picture = (clock->step * batch + row) % pictures;
    if (column == 0)
        picked[row] = picture;
    out[row * pitch + column] = pixels[picture * width + column] * (1.0f / 255);
}

kernel void finishLayer(global const float* sums, global float* c, global const float* gate, global float* mean,
                        global float* square, global const Clock* clock, ulong m, ulong n, ulong pitch, uint stage) {
    if (get_global_id(0) >= m * n)
        return;
    const float sum = sums[get_global_id(0)];
    const ulong at = get_global_id(0) / n * pitch + get_global_id(0) % n;
    if (stage == Update) {
        const float first = MEAN_DECAY * mean[at] + (1 - MEAN_DECAY) * sum;
        const float second = SQUARE_DECAY * square[at] + (1 - SQUARE_DECAY) * sum * sum;
        mean[at] = fabs(first) < NEGLIGIBLE ? 0 : first;
        square[at] = second < NEGLIGIBLE ? 0 : second;
        c[at] -= clock->stepSize * mean[at] / (sqrt(square[at]) + clock->floor);
    } else {
        c[at] = (stage == Backward && !(gate[at] > 0)) || (stage == Hidden && sum < 0) ? 0 : sum;
    }
}

kernel void scoreRows(global const float* allLogits, global const uchar* labels, global const uint* picked,
                      global float* slopes, global uint2* outcomes, global Clock* clock, ulong batch, ulong classes,
                      ulong pitch) {
    const ulong row = get_global_id(0);
    if (row >= batch)
        return;
    if (row == 0) {
        const float left = fmax(0, 1 - (float)clock->step / clock->steps);
        const float step = ++clock->step;
        const float correction = sqrt(-expm1(step * log1p(SQUARE_DECAY - 1)));
        clock->stepSize = RATE * left * correction / -expm1(step * log1p(MEAN_DECAY - 1));
        clock->floor = EPSILON * correction;
    }
    global const float* logits = allLogits + row * pitch;
    const uint label = labels[picked[row]];
    uint guess = 0;
    for (uint at = 1; at < classes; ++at)
        guess = logits[at] > logits[guess] ? at : guess;
    float total = 0;
    for (uint at = 0; at < classes; ++at)
        total += exp(logits[at] - logits[guess]);
    for (uint at = 0; at < classes; ++at) {
        const float slope = (exp(logits[at] - logits[guess]) / total - (at == label)) / batch;
        slopes[row * pitch + at] = fabs(slope) < LEAST_SLOPE ? 0 : slope;
    }
    outcomes[picked[row]] = (uint2)(as_uint(log(total) + logits[guess] - logits[label]), guess);
}
