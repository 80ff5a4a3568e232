#pragma once
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

/// All that rastile asks of the operating system beyond standard C++. `src/system/` has one source
/// for Linux and macOS, and one for Windows. Every string is UTF-8.
namespace rastile::system {

/// The first call of a program. Gives its arguments, without its name. On Windows it also makes
/// narrow paths and the console UTF-8, stops the standard streams from changing line ends, and lets
/// a program with no console of its own print to the one that it was started from.
[[nodiscard]] std::vector<std::string> start_program(int argc, const char* const* argv);

/// The paths that an argument stands for, sorted. Windows' shells leave `*` and `?` to the program;
/// elsewhere, or if nothing matches, it is the argument itself.
[[nodiscard]] std::vector<std::string> expand_wildcards(const std::string& argument);

/// `word`, quoted if need be, for a command that a person will paste into this system's shell.
[[nodiscard]] std::string shell_word(std::string_view word);

/// Whether `name` is `/dev/null` or, on Windows, `NUL`. Git for Windows writes both.
[[nodiscard]] bool is_null_device(std::string_view name);

/// Empty if the variable is not set.
[[nodiscard]] std::string environment(const char* name);

/// The folder of the running program, with links resolved. Empty if the system does not say.
[[nodiscard]] std::filesystem::path program_folder();

/// The folder in which this user's programs each keep a folder of their own. It is below the
/// working folder if the environment names no home.
[[nodiscard]] std::filesystem::path data_folder();

/// How many threads this process can run at once.
[[nodiscard]] int available_threads() noexcept;

/// Whether `stream` goes to a terminal, which takes escape sequences.
[[nodiscard]] bool is_terminal(std::FILE* stream) noexcept;

enum class Access : std::uint8_t {
    read,
    overwrite,
    create,  ///< Fails with `EEXIST` if the file is there.
};

/// A binary stream; or null, with the cause in `errno`.
[[nodiscard]] std::FILE* open_file(const std::filesystem::path& file, Access access) noexcept;

/// Renames `from` to `to`, so that a reader sees either all of the old file or all of the new.
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from,
                                           const std::filesystem::path& to);

/// Waits until the file's bytes would outlast a power cut, where the system can promise that.
void flush_to_disk(const std::filesystem::path& file) noexcept;

/// Makes a new temporary folder for this user alone. Empty if it cannot.
[[nodiscard]] std::filesystem::path make_temporary_folder();

/// Where the search path has the program `name`. Empty if it has none.
[[nodiscard]] std::filesystem::path find_program(const std::string& name);

/// How another program ended.
struct Ending {
    enum class Cause : std::uint8_t { exited, signalled, timed_out, not_started };

    Cause cause = Cause::exited;
    int number = 0;           ///< The exit status or the signal.
    std::error_code refusal;  ///< Why it was not started.
};

/// Runs `program` with no input and with all its output in the file `log`, and ends it after
/// `timeout`. The search path is not used, and the path may leave out Windows' `.exe`.
[[nodiscard]] Ending run_program(const std::filesystem::path& program,
                                 std::span<const std::string> arguments,
                                 const std::filesystem::path& log, std::chrono::seconds timeout);

/// Lets `program` take over this process's streams and exit status. A bare name is looked for on
/// the search path. It returns only if the program cannot be started.
[[nodiscard]] std::error_code hand_over(const std::filesystem::path& program,
                                        std::span<const std::string> arguments);

/// Another program that runs beside this one, with pipes to its input and from its output.
class Subprocess {
public:
    enum class Errors : std::uint8_t { discarded, in_output };

    /// Looks for the program `name` on the search path. If it cannot start, `refusal` says why.
    Subprocess(const std::string& name, std::span<const std::string> arguments, Errors errors);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess() { finish(); }

    [[nodiscard]] std::error_code refusal() const noexcept { return refusal_; }
    /// Binary streams, or null after a refusal. Write only a line at a time, and read its answer.
    [[nodiscard]] std::FILE* input() const noexcept { return input_; }
    [[nodiscard]] std::FILE* output() const noexcept { return output_; }
    /// Closes the pipes and waits for the program. Gives its exit status, or -1 if it has none.
    int finish() noexcept;

private:
    std::FILE* input_ = nullptr;
    std::FILE* output_ = nullptr;
    /// The program's end of the input stays open here, so that a write cannot raise SIGPIPE.
    [[maybe_unused]] int far_end_ = -1;
    std::intptr_t process_ = 0;
    std::error_code refusal_;
};

}  // namespace rastile::system
