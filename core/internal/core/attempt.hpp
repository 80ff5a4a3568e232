#pragma once
#include <rastile/core/diagnostic.hpp>

namespace rastile {

/// Runs `action`. If it throws an `Error`, adds its diagnostics to `found` and gives false.
template <class Action>
bool attempt(Diagnostics& found, const Action& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        found.insert(found.end(), error.diagnostics().begin(), error.diagnostics().end());
        return false;
    }
}

}  // namespace rastile
