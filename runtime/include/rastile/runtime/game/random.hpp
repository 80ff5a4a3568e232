#pragma once
#include <rastile/core/random.hpp>
