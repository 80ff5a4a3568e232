set_target_properties(skirmish PROPERTIES RASTILE_TITLE Emberkeep)
# The scalar kernels are slow to multiply whole frames, so that test stops in the first fight.
set(plain_flags ${plain_flags} --frames 200 PARENT_SCOPE)

rastile_add_checked_example(skirmish emberkeep "the ending, dungeons, chasing and touch"
    "its assets are valid")
