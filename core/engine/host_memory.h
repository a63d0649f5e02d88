#pragma once

#include "core/engine/buffer.h"

namespace wg {

struct HostMemory {
    std::uint64_t total = 0;
    std::uint64_t available = 0;
};
HostMemory readHostMemory();

/// What a benchmark may take of it, leaving the rest to the desktop.
std::uint64_t hostBudget();

/// Pageable host memory, on huge pages where the system has them. Throws OutOfMemory.
class HostBuffer : public Buffer {
public:
    explicit HostBuffer(std::uint64_t bytes);
    ~HostBuffer() override;

    std::byte* address() final { return m_data; }
    void write(std::uint64_t offset, std::span<const std::byte> from) final;
    void read(std::uint64_t offset, std::span<std::byte> to) final;
    void copyWithin(std::uint64_t to, std::uint64_t from, std::uint64_t bytes) final;

private:
    std::uint64_t m_bytes;
    std::byte* m_data = nullptr;
};

} // namespace wg
