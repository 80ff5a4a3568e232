rastile_add_checked_example(adventure rainbell "the ending, gates, saves and fainting"
    "its project is valid")
