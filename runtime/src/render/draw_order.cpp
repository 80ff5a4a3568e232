#include "render/draw_order.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace rastile {
namespace {

/// A stable radix sort of `ranking` by one field of the keys. Bytes on which all the keys agree,
/// as most do, are skipped.
template <class Field>
void rank_by_field(std::vector<std::uint32_t>& ranking, std::vector<std::uint32_t>& spare,
                   const std::vector<DrawKey>& keys, Field DrawKey::*field) {
    Field varying = 0;
    for (const std::uint32_t place : ranking)
        varying |= keys[place].*field ^ keys[ranking[0]].*field;
    spare.resize(ranking.size());
    for (int shift = 0; varying != 0; shift += 8, varying >>= 8) {
        if ((varying & 255) == 0) continue;
        const auto digit = [&](std::uint32_t place) { return keys[place].*field >> shift & 255; };
        std::array<std::uint32_t, 256> starts{};
        for (const std::uint32_t place : ranking) ++starts[digit(place)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint32_t place : ranking) spare[starts[digit(place)]++] = place;
        ranking.swap(spare);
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
        if (places_.size() <= item.id) places_.resize(item.id + 1, nowhere);
        places_[item.id] = static_cast<std::uint32_t>(items_.size());
        items_.emplace_back();
        keys_.emplace_back();
        runs_.resize((items_.size() - 1) / run_length + 1);
    }
    const std::size_t place = places_[item.id];
    items_[place] = item;
    keys_[place] = key;
    runs_[place / run_length].state = RunState::changing;
    reposition(place);
}

void PaintOrder::erase(std::uint32_t id) {
    items_[places_[id]] = {.id = nowhere};
    places_[id] = nowhere;
    ++erased_;
}

/// Carries one item to its place among the others, unless this batch has already shifted so many
/// that sorting afresh is cheaper.
void PaintOrder::reposition(std::size_t place) {
    if (unsorted_) return;
    const DrawKey key = keys_[place];
    const auto here = keys_.begin() + static_cast<std::ptrdiff_t>(place);
    const bool earlier = place > 0 && key < here[-1];
    if (!earlier && (here + 1 == keys_.end() || !(here[1] < key))) return;

    const auto begin = earlier ? std::upper_bound(keys_.begin(), here, key) : here;
    const auto end = earlier ? here + 1 : std::lower_bound(here + 1, keys_.end(), key);
    shifted_ += end - begin;
    unsorted_ = shifted_ > items_.size() + run_length;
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
        runs_[place / run_length].state = RunState::changing;
    }
}

void PaintOrder::sort_all() {
    ranking_.clear();
    for (std::uint32_t place = 0; place < items_.size(); ++place) {
        if (items_[place].id != nowhere) ranking_.push_back(place);
    }
    rank_by_field(ranking_, spare_ranking_, keys_, &DrawKey::serial);
    rank_by_field(ranking_, spare_ranking_, keys_, &DrawKey::feet);
    rank_by_field(ranking_, spare_ranking_, keys_, &DrawKey::z);
    arrange_by_rank(items_, spare_items_, ranking_);
    arrange_by_rank(keys_, spare_keys_, ranking_);
    runs_.resize((items_.size() + run_length - 1) / run_length);
    renumber(0, items_.size());
    erased_ = 0;
}

void PaintOrder::measure_run(std::size_t run) {
    constexpr int far = 3 * max_coordinate;
    Rect bounds;
    const std::size_t end = std::min(items_.size(), (run + 1) * run_length);
    for (std::size_t place = run * run_length; place < end; ++place) {
        const DrawItem& item = items_[place];
        bounds = bounds.united(item.fixed_in_world ? item.bounds
                                                   : Rect::from_edges(-far, -far, far, far));
    }
    runs_[run] = {bounds, RunState::measured};
}

void PaintOrder::settle() {
    // Room to sort in, taken now so that the first frame that needs it allocates nothing.
    ranking_.reserve(items_.capacity());
    spare_ranking_.reserve(items_.capacity());
    spare_items_.reserve(items_.capacity());
    spare_keys_.reserve(keys_.capacity());

    if (unsorted_ || erased_ > items_.size() / 2) sort_all();
    unsorted_ = false;
    shifted_ = 0;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        if (runs_[run].state == RunState::resting) measure_run(run);
        if (runs_[run].state == RunState::changing) runs_[run].state = RunState::resting;
    }
}

}  // namespace rastile
