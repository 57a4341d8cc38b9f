from tests.support import run, write_game


def test_a_long_first_match_list_costs_what_its_rows_do(tmp_path):
    """Thirty yes/no inputs make a thousand million cases, but only thirty-one answers."""
    names = [f"tick_{n}" for n in range(30)]
    rows = [[*("yes" if n == row else "any" for n in range(30)), str(row)] for row in range(30)]
    rules = f"""
        rules:
          rank:
            inputs: {dict.fromkeys(names, "yes/no")}
            outputs: {{rank: integer}}
            match: first
            table: {[[*names, "rank"], *rows]}
            otherwise: {{rank: 30}}
    """
    old = write_game(tmp_path / "old", rules).parent
    new = write_game(tmp_path / "new", rules.replace("'1']", "'9']")).parent
    assert run("check", "--strict", "--content", old).exit_code == 0
    assert run("export", "demo", "--content", old, "--out", tmp_path / "out").exit_code == 0
    table = tmp_path / "out/tables/rank.csv"
    assert run("compare", "demo/rank", table, "--content", old).exit_code == 0
    assert "For tick 0 no, tick 1 yes the file has '1', but the engine gives 9." in (
        run("compare", "demo/rank", table, "--content", new).stdout
    )
    assert run("diff", old, new).stdout.endswith("Rank, tick 0 no, tick 1 yes: was 1, now 9\n")
