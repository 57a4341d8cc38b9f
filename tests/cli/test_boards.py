from tests.support import CONTENT, run

BOARD = """\
start: B2
toward: north
night: yes
board:
  size: [3, 2]
  hexes: {A2: [enemy], C2: [river, impassable], B1: [cover]}
  sides: {B1-C1: [impassable]}
"""
DRAWN = r"""
      A   B   C
      __      __
     /  \    /  \
  1 /    \__/    \
    \ ●  /  \ ×d /
     \__/ ~  \__/
     /  \ ●  /  \
  2 / E  \__/ #% \
    \ ×k /  \ ×d /
     \__/    \__/
        \ ■  /
         \__/

  ■ The unit (Retreat, Night)
  ◆ Friendly Board Edge (north)
  ● May end here
    May leave the map from A1
 ×d Impassable §14.3.3
 ×k Breakout; a better way is open §14.3.3.2
  ~ Cover
  # River
  % Impassable
  E Enemy in Good Order
    Impassable side: B1–C1
"""


def test_eval_draws_the_board_with_its_key(tmp_path):
    (file := tmp_path / "board.yaml").write_text(BOARD)
    result = run("eval", "last-hundred-yards/retreat_paths", "--content", CONTENT, "--input", file)
    assert result.exit_code == 0
    assert DRAWN in result.stdout
