// Changing bytes mostly breaks a text file's syntax, and then little code sees it. So half of all
// mutations instead give some of its numbers an awkward value.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
    constexpr auto awkward = std::to_array<std::string_view>(
        {"0",          "1",          "2",           "3",         "-1",        "0.5",
         "1e-300",     "1e300",      "33",          "255",       "4096",      "32767",
         "65536",      "-65536",     "1048576",     "16777216",  "268435455", "268435456",
         "-268435456", "2147483647", "-2147483648", "4294967295"});
    std::mt19937 random(seed);
    std::string text(data, data + size);
    if (random() % 2 == 0 || text.empty() || text.find('\0') != std::string::npos) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    for (auto left = 1 + random() % 3; left > 0; --left) {
        const std::size_t start = text.find_first_of("-0123456789", random() % text.size());
        if (start == std::string::npos) continue;
        const std::size_t end = text.find_first_not_of("-.0123456789", start);
        text.replace(start, end - start, awkward[random() % awkward.size()]);
    }
    text.resize(std::min(text.size(), max_size));
    std::copy(text.begin(), text.end(), data);
    return text.size();
}
