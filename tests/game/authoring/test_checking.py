"""`yoyo check` finds what a pack does to the elements around it, and says where each fault is."""


def test_a_near_twin_of_a_part_leaves_the_combo_whole_and_check_names_what_it_hides(pack, yoyo):
    steps = (
        '{at = "trapeze"}, {at = "F+"}, {at = "F+ T+"}, {at = "one-and-a-half"}, {at = "one-and-a-half", hold = 0.2}'
    )
    mod = pack({"elements/twin.toml": f'extends = "pop-to-one-and-a-half"\npattern = [{steps}]'})
    assert {"twin", "kwyjibo"} <= set(yoyo("perform", "kwyjibo", "--pack", mod)["recognised"])
    assert any("twin whenever pop-to-one-and-a-half" in note["message"] for note in yoyo("check", mod)["notes"])


def test_check_finds_the_base_elements_that_a_packs_physics_breaks(pack, yoyo):
    mod = pack({"physics.toml": "[kernel]\nrope_drag = 10"})
    broken = {fault["message"].split()[3] for fault in yoyo("check", mod, code=1)["faults"]}
    assert {"hook", "plastic-whip"} <= broken
    assert "trapeze" not in broken


def test_an_unknown_key_under_a_dotted_table_is_reported_on_its_own_line(pack, yoyo):
    mod = pack({"rules/odd.toml": 'extends = "nyyl"\n[rounds.prelim]\nseconds = 40\nfoo = 1\nbar = 2'})
    assert [fault["line"] for fault in yoyo("check", mod, code=1)["faults"]] == [4, 5]
