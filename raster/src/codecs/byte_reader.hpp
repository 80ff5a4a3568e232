#pragma once
#include "codecs/decoding.hpp"

#include <cstdint>
#include <string_view>

namespace rastile::codecs {

/// Reads a binary file from the front.
class ByteReader {
public:
    /// It must throw.
    using CutOff = void (*)(std::string_view subject);

    /// Running out calls `cut_off(subject)`. For an image, the subject is the name of its format.
    ByteReader(std::string_view bytes, std::string_view subject, CutOff cut_off = fail_as_cut_off)
        : rest_(bytes), subject_(subject), cut_off_(cut_off) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) cut_off_(subject_);
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    void skip(std::uint64_t count) { take(count); }
    /// A reader of the next `count` bytes alone.
    ByteReader section(std::uint64_t count) { return {take(count), subject_, cut_off_}; }

    // Little-endian, unless the name says otherwise.
    std::uint8_t u8() { return static_cast<std::uint8_t>(take(1).front()); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
    std::uint32_t u32() { return number(4); }
    std::int16_t i16() { return static_cast<std::int16_t>(u16()); }
    std::int32_t i32() { return static_cast<std::int32_t>(u32()); }

    std::uint32_t number(int byte_count) {
        std::uint32_t value = 0;
        for (int i = 0; i < byte_count; ++i) value |= std::uint32_t{u8()} << 8 * i;
        return value;
    }
    std::uint32_t big_endian_u32() {
        std::uint32_t value = 0;
        for (int i = 0; i < 4; ++i) value = value << 8 | u8();
        return value;
    }

private:
    std::string_view rest_;
    std::string_view subject_;
    CutOff cut_off_;
};

[[nodiscard]] inline const std::uint8_t* byte_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

/// Number `position` in a row of 1, 2, 4 or 8-bit numbers, packed from each byte's high end.
[[nodiscard]] inline std::uint8_t packed_index(const std::uint8_t* row, std::size_t position,
                                               int bits) {
    const std::size_t bit = position * bits;
    return static_cast<std::uint8_t>(row[bit / 8] >> (8 - bits - bit % 8) & ((1 << bits) - 1));
}

}  // namespace rastile::codecs
