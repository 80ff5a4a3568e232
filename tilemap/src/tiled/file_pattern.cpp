#include "tiled/file_pattern.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "core/number.hpp"

namespace rastile::tiled {
namespace {

int take_step(pcre2_callout_block* /*block*/, void* steps) {
    return --*static_cast<std::int64_t*>(steps) >= 0 ? 0 : PCRE2_ERROR_MATCHLIMIT;
}

PCRE2_SPTR as_code_units(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR>(text.data());
}

}  // namespace

struct FilePattern::State {
    pcre2_code* code = nullptr;
    pcre2_match_data* data = pcre2_match_data_create(3, nullptr);
    pcre2_match_context* context = pcre2_match_context_create(nullptr);

    ~State() {
        pcre2_code_free(code);
        pcre2_match_data_free(data);
        pcre2_match_context_free(context);
    }
};

FilePattern::FilePattern(const Node& pattern, std::int64_t& steps)
    : node_(pattern), state_(std::make_unique<State>()) {
    if (state_->data == nullptr || state_->context == nullptr) throw std::bad_alloc();
    const char* const remedy = R"(capture two numbers, as in "map_(-?\\d+)_(-?\\d+)\\.tmx")";
    const std::string_view text = pattern.require("regexp").text("regexp");
    int error = 0;
    PCRE2_SIZE offset = 0;
    // A callout before each item bounds the work of all matches together.
    state_->code = pcre2_compile(as_code_units(text), text.size(), PCRE2_UTF | PCRE2_AUTO_CALLOUT,
                                 &error, &offset, nullptr);
    if (state_->code == nullptr) {
        std::array<PCRE2_UCHAR, 256> cause{};
        pcre2_get_error_message(error, cause.data(), cause.size());
        pattern.fail("regexp", "bad-pattern",
                     fmt::format("the pattern is invalid after {} characters: {}", offset,
                                 reinterpret_cast<const char*>(cause.data())),
                     remedy);
    }
    std::uint32_t captures = 0;
    pcre2_pattern_info(state_->code, PCRE2_INFO_CAPTURECOUNT, &captures);
    if (captures != 2) {
        pattern.fail("regexp", "bad-pattern",
                     fmt::format("the pattern has {} captures, not 2", captures), remedy);
    }
    constexpr std::uint32_t heap_kib = 16384;
    pcre2_set_heap_limit(state_->context, heap_kib);
    pcre2_set_callout(state_->context, take_step, &steps);
}

FilePattern::~FilePattern() = default;

std::optional<Point> FilePattern::match(const std::string& name) const {
    const int result = pcre2_match(state_->code, as_code_units(name), name.size(), 0, 0,
                                   state_->data, state_->context);
    if (result == PCRE2_ERROR_MATCHLIMIT || result == PCRE2_ERROR_HEAPLIMIT ||
        result == PCRE2_ERROR_DEPTHLIMIT) {
        node_.fail("regexp", "limit-exceeded", "the pattern takes too many steps to match",
                   "simplify it: avoid a repetition inside a repetition");
    }
    if (result < 0) return std::nullopt;
    const PCRE2_SIZE* const spans = pcre2_get_ovector_pointer(state_->data);
    const auto captured = [&](int group) {
        if (group >= result || spans[2 * group] == PCRE2_UNSET) return 0;
        const auto text = name.substr(spans[2 * group], spans[2 * group + 1] - spans[2 * group]);
        return snap(parse_number(text).value_or(0));
    };
    return Point{captured(1), captured(2)};
}

}  // namespace rastile::tiled
