#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image.hpp>

#include <fmt/core.h>

#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#endif

namespace rastile {
namespace {

constexpr std::size_t cache_line = 64;

/// Aligns within an ordinary block, and notes the padding in the byte before the pixels. glibc
/// cannot reuse a freed aligned block for another of its size, so a batch's heap would keep
/// growing.
Pixel* allocate_on_cache_line(std::size_t bytes) {
    auto* const block = static_cast<std::uint8_t*>(::operator new(bytes + cache_line));
    const std::size_t padding = cache_line - reinterpret_cast<std::uintptr_t>(block) % cache_line;
    block[padding - 1] = static_cast<std::uint8_t>(padding);
#ifdef ASAN_POISON_MEMORY_REGION
    ASAN_POISON_MEMORY_REGION(block + padding + bytes, cache_line - padding);
#endif
    return reinterpret_cast<Pixel*>(block + padding);
}

constexpr std::uint64_t hash_mix(std::uint64_t state, std::uint64_t value) {
    return std::rotl((state ^ value) * 0x9E3779B97F4A7C15, 29);
}

}  // namespace

void Image::Release::operator()(Pixel* pixels) const noexcept {
    auto* const start = reinterpret_cast<std::uint8_t*>(pixels);
    ::operator delete(start - start[-1]);
}

void Image::allocate(Size size) {
    if (size.width < 0 || size.height < 0 || size.width > max_coordinate ||
        size.height > max_coordinate) {
        throw Error("bad-argument",
                    fmt::format("an image cannot be {} x {} pixels", size.width, size.height),
                    fmt::format("give a width and a height from 0 to {}", max_coordinate));
    }
    size_ = size;
    if (size.empty()) return;
    pixels_.reset(allocate_on_cache_line(size.area() * sizeof(Pixel)));
    static std::atomic<std::uint64_t> last_serial = 0;
    serial_ = ++last_serial;
}

Image::Image(Size size, Pixel fill) {
    allocate(size);
    std::fill_n(pixels_.get(), size.area(), fill);
}

Image::Image(ConstImageView source) {
    allocate(source.size);
    for (int y = 0; y < height(); ++y) std::copy_n(source.row(y), width(), view().row(y));
}

Image::Image(Size size, Indexing indexing) {
    allocate(size);
    std::uint8_t highest = 0;
    for (const std::uint8_t index : indexing.indices) highest = std::max(highest, index);
    std::array<Pixel, 256> colors{};
    if (std::ssize(indexing.indices) != size.area() || indexing.palette.size() > colors.size() ||
        (!size.empty() && highest >= indexing.palette.size())) {
        throw Error("bad-argument", "the indices do not fit the image's size or its palette",
                    "give one index a pixel, each within a palette of at most 256 colours");
    }
    std::ranges::transform(indexing.palette, colors.begin(), premultiply);
    std::ranges::transform(indexing.indices, pixels_.get(),
                           [&](std::uint8_t index) { return colors[index]; });
    indexing_ = std::make_shared<const Indexing>(std::move(indexing));
}

Image::Image(Image&& other) noexcept
    : size_(std::exchange(other.size_, {})),
      pixels_(std::move(other.pixels_)),
      indexing_(std::move(other.indexing_)),
      serial_(std::exchange(other.serial_, 0)) {}

Image& Image::operator=(Image other) noexcept {
    size_ = other.size_;
    pixels_ = std::move(other.pixels_);
    indexing_ = std::move(other.indexing_);
    serial_ = other.serial_;
    return *this;
}

bool operator==(const Image& a, const Image& b) {
    return a.size_ == b.size_ &&
           std::equal(a.pixels_.get(), a.pixels_.get() + a.size_.area(), b.pixels_.get());
}

std::uint64_t hash_pixels(ConstImageView image) noexcept {
    // Four chains, so that their multiplications overlap.
    std::array<std::uint64_t, 4> chains{1, 2, 3, 4};
    for (int y = 0; y < image.size.height; ++y) {
        const Pixel* row = image.row(y);
        int x = 0;
        for (; x + 8 <= image.size.width; x += 8) {
            const auto pair = [&](int i) {
                std::uint64_t both = 0;
                std::memcpy(&both, row + x + i, sizeof both);
                return std::endian::native == std::endian::little ? both : std::rotl(both, 32);
            };
            chains = {hash_mix(chains[0], pair(0)), hash_mix(chains[1], pair(2)),
                      hash_mix(chains[2], pair(4)), hash_mix(chains[3], pair(6))};
        }
        for (; x < image.size.width; ++x) chains[0] = hash_mix(chains[0], row[x]);
    }
    std::uint64_t digest = hash_mix(hash_mix(0, image.size.width), image.size.height);
    for (const std::uint64_t chain : chains)
        digest = hash_mix(hash_mix(digest, chain), digest >> 32);
    return digest;
}

}  // namespace rastile
