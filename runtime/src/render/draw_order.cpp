#include "render/draw_order.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

namespace rastile {
namespace {

/// A stable radix sort of `ranking` by one field of the keys. Bits on which all the keys agree, as
/// most do, are skipped.
template <class Field>
void rank_by_field(std::vector<std::uint32_t>& ranking, std::vector<std::uint32_t>& spare,
                   const std::vector<DrawKey>& keys, Field DrawKey::*field) {
    Field varying = 0;
    for (const DrawKey& key : keys) varying |= key.*field ^ keys.front().*field;
    spare.resize(ranking.size());
    constexpr int most_bits = 12;
    const int bits = std::min(static_cast<int>(std::bit_width(ranking.size())) + 1, most_bits);
    const Field mask = (Field{1} << bits) - 1;
    std::array<std::uint32_t, 1 << most_bits> starts;
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        const auto end =
            starts.begin() + (std::size_t{1} << std::bit_width(varying >> shift & mask));
        const auto digit = [&, digits = varying >> shift & mask](std::uint32_t place) {
            return keys[place].*field >> shift & digits;
        };
        std::fill(starts.begin(), end, 0);
        for (const std::uint32_t place : ranking) ++starts[digit(place)];
        std::exclusive_scan(starts.begin(), end, starts.begin(), 0U);
        for (const std::uint32_t place : ranking) spare[starts[digit(place)]++] = place;
        ranking.swap(spare);
        varying &= ~(mask << shift);
    }
}

template <class Element>
void arrange_by_rank(std::vector<Element>& elements, std::vector<Element>& spare,
                     const std::vector<std::uint32_t>& ranking) {
    spare.clear();
    for (const std::uint32_t place : ranking) spare.push_back(elements[place]);
    elements.swap(spare);
}

}  // namespace

void PaintOrder::put(const DrawItem& item, const DrawKey& key) {
    if (!holds(item.id)) {
        places_[item.id] = static_cast<std::uint32_t>(items_.size());
        ids_by_serial_.clear();
        items_.emplace_back();
        keys_.emplace_back();
    }
    const std::size_t place = places_[item.id];
    items_[place] = item;
    keys_[place] = key;
    if (!unsorted_) reposition(place);
}

void PaintOrder::erase(std::uint32_t id) {
    items_[places_[id]] = {.id = nowhere};
    places_[id] = nowhere;
    ids_by_serial_.clear();
    ++erased_;
}

/// Carries one item to its place among the others, unless this batch has already shifted so many
/// that sorting afresh is cheaper.
void PaintOrder::reposition(std::size_t place) {
    const DrawKey key = keys_[place];
    const auto here = keys_.begin() + static_cast<std::ptrdiff_t>(place);
    const bool earlier = place > 0 && key < here[-1];
    if (!earlier && (here + 1 == keys_.end() || !(here[1] < key))) return;

    const auto begin = earlier ? std::upper_bound(keys_.begin(), here, key) : here;
    const auto end = earlier ? here + 1 : std::lower_bound(here + 1, keys_.end(), key);
    constexpr int cost_of_a_search = 16;
    shifted_ += end - begin + cost_of_a_search;
    unsorted_ = shifted_ > items_.size() + 64;
    if (unsorted_) return;

    const auto middle = earlier ? here : here + 1;
    const auto item_at = [&](auto position) { return items_.begin() + (position - keys_.begin()); };
    std::rotate(item_at(begin), item_at(middle), item_at(end));
    std::rotate(begin, middle, end);
    renumber(begin - keys_.begin(), end - keys_.begin());
}

void PaintOrder::renumber(std::size_t begin, std::size_t end) {
    for (std::size_t place = begin; place < end; ++place) {
        if (items_[place].id != nowhere)
            places_[items_[place].id] = static_cast<std::uint32_t>(place);
    }
}

void PaintOrder::sort_all() {
    ranking_.clear();
    if (ids_by_serial_.empty()) {
        for (std::uint32_t place = 0; place < items_.size(); ++place) {
            if (items_[place].id != nowhere) ranking_.push_back(place);
        }
        rank_by_field(ranking_, spare_ranking_, keys_, &DrawKey::serial);
        for (const std::uint32_t place : ranking_) ids_by_serial_.push_back(items_[place].id);
    } else {
        for (const std::uint32_t id : ids_by_serial_) ranking_.push_back(places_[id]);
    }
    rank_by_field(ranking_, spare_ranking_, keys_, &DrawKey::feet);
    rank_by_field(ranking_, spare_ranking_, keys_, &DrawKey::z);
    arrange_by_rank(items_, spare_items_, ranking_);
    arrange_by_rank(keys_, spare_keys_, ranking_);

    renumber(0, items_.size());
    erased_ = 0;
}

void PaintOrder::reserve(std::size_t count) {
    places_.resize(count, nowhere);
    const std::size_t capacity = places_.capacity();
    for (auto* list : {&items_, &spare_items_}) list->reserve(capacity);
    for (auto* list : {&keys_, &spare_keys_}) list->reserve(capacity);
    for (auto* list : {&ranking_, &spare_ranking_, &ids_by_serial_}) list->reserve(capacity);
}

void PaintOrder::settle() {
    if (unsorted_ || erased_ > items_.size() / 2) sort_all();
    unsorted_ = false;
    shifted_ = 0;
}

}  // namespace rastile
