#include "codecs/deflate/huffman.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace rastile::codecs {
namespace {

/// The depth of each leaf in the best tree, for two or more weights in rising order.
std::vector<std::uint32_t> leaf_depths(std::vector<std::uint32_t> weights) {
    // Branches are made in rising order too, so the lightest node heads one of two queues.
    const std::size_t leaves = weights.size();
    std::vector<std::size_t> parents(2 * leaves - 1);
    std::size_t leaf = 0;
    std::size_t branch = leaves;
    const auto take_lightest = [&] {
        const bool is_leaf =
            leaf < leaves && (branch == weights.size() || weights[leaf] <= weights[branch]);
        const std::size_t node = is_leaf ? leaf++ : branch++;
        parents[node] = weights.size();
        return weights[node];
    };
    while (weights.size() < parents.size()) {
        const std::uint32_t first = take_lightest();
        weights.push_back(first + take_lightest());
    }
    std::vector<std::uint32_t> depths(parents.size());
    for (std::size_t node = depths.size() - 1; node-- > 0;) {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.resize(leaves);
    return depths;
}

void assign_canonical_bits(std::vector<Code>& codes) {
    std::array<std::uint32_t, 17> next{};
    for (const Code& code : codes) next[code.length + 1] += code.length > 0 ? 2 : 0;
    for (std::size_t length = 1; length < next.size(); ++length) {
        next[length] += 2 * next[length - 1];
    }
    for (Code& code : codes) {
        const std::uint32_t number = next[code.length]++;
        for (std::uint32_t bit = 0; bit < code.length; ++bit) {
            code.bits = code.bits << 1 | (number >> bit & 1);
        }
    }
}

}  // namespace

std::vector<Code> huffman_code(std::span<const std::uint32_t> counts, int longest) {
    std::vector<std::pair<std::uint32_t, std::size_t>> used;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        if (counts[symbol] > 0) used.emplace_back(counts[symbol], symbol);
    }
    for (std::size_t symbol = 0; used.size() < 2; ++symbol) {
        if (counts[symbol] == 0) used.emplace_back(1, symbol);
    }
    std::ranges::sort(used);

    std::vector<std::uint32_t> weights(used.size());
    std::ranges::transform(used, weights.begin(), [](const auto& entry) { return entry.first; });
    std::vector<std::uint32_t> depths = leaf_depths(weights);
    while (std::cmp_greater(std::ranges::max(depths), longest)) {
        // Making rare symbols less rare flattens the tree at very little cost.
        const std::uint32_t floor = 2 * weights.front();
        for (std::uint32_t& weight : weights) weight = std::max(weight, floor);
        depths = leaf_depths(weights);
    }

    std::vector<Code> codes(counts.size());
    for (std::size_t i = 0; i < used.size(); ++i) codes[used[i].second].length = depths[i];
    assign_canonical_bits(codes);
    return codes;
}

}  // namespace rastile::codecs
