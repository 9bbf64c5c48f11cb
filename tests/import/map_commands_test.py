"""faden import, on Tiled maps that are written here in every encoding."""

import base64
import gzip
import json
import struct
import unittest
import zlib

from program import ProgramTest

FLIPPED = 0x80000000
TILES = [1, 0, FLIPPED | 7, 0, FLIPPED, 300]
ROWS = "#.#\n..#\n"


def zstd_frame(data):
    """One segment of less than 256 bytes, in one raw block."""
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + (len(data) << 3 | 1).to_bytes(3, "little") + data


PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd_frame}


def packed(tiles, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def csv_data(tiles):
    return f'<data encoding="csv">\n{",".join(map(str, tiles))}\n</data>'


def base64_data(text, compression):
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'


def layer(name="rock", data=csv_data(TILES), size='width="3" height="2"'):
    return f'<layer name="{name}" {size}>{data}</layer>'


def tmx(*layers, head='orientation="orthogonal" width="3" height="2"'):
    return f'<?xml version="1.0"?>\n<map {head}>\n{"".join(layers)}</map>'


def tmj(**members):
    tiles = {"type": "tilelayer", "name": "rock", "width": 3, "height": 2, **members}
    return json.dumps({"width": 3, "height": 2, "layers": [{"type": "group", "layers": [tiles]}]})


def chunk_layer(name, *chunks):
    text = "".join(f'<chunk x="{x}" y="{y}" width="2" height="1">1,0</chunk>' for x, y in chunks)
    return layer(name, f'<data encoding="csv">{text}</data>')


class ImportMapTest(ProgramTest):
    def read(self, text, *arguments, status=0):
        name = "map.tmx" if text.startswith("<") else "map.tmj"
        self.write(name, text)
        done = self.faden("import", name, *arguments, status=status)
        return done.stderr if status else done.stdout

    def test_every_encoding_gives_the_same_rows(self):
        elements = "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in TILES)
        maps = [tmx(layer()), tmx(layer(data=f"<data>{elements}</data>")), tmj(data=TILES, encoding="csv")]
        for compression in PACKERS:
            text = packed(TILES, compression)
            maps.append(tmx(layer(data=base64_data(text, compression))))
            maps.append(tmj(data=text, encoding="base64", compression=compression))
        for text in maps:
            with self.subTest(text):
                self.assertEqual(self.read(text), ROWS)

    def test_the_choice_of_layers(self):
        ground = layer("ground", csv_data([1] * 6))
        pond = layer("pond", csv_data([0, 0, 0, 1, 0, 0]))
        self.assertEqual(self.read(tmx(ground, layer("Collision"))), ROWS)
        three = tmx(ground, layer(), pond)
        self.assertEqual(self.read(three, "--walls", "rock", "--walls", "pond"), "#.#\n#.#\n")
        grouped = tmx(ground, f'<group name="solid">{layer()}<group>{pond}</group></group>')
        self.assertEqual(self.read(grouped, "--walls", "solid"), "#.#\n#.#\n")
        self.assertIn("'ground', 'rock', 'pond'", self.read(grouped, status=2))
        self.assertIn("no tile layer is called 'lava'", self.read(grouped, "--walls", "lava", status=2))

    def test_an_infinite_map_reaches_as_far_as_any_layer(self):
        text = tmx(chunk_layer("walls", (-2, -1), (0, 0)), chunk_layer("ground", (0, 1)), head='infinite="1"')
        self.assertEqual(self.read(text), "#...\n..#.\n....\n")

    def test_what_is_wrong_is_named(self):
        largest = 'width="8192" height="8192"'
        cases = [
            (tmx(layer(), head='orientation="isometric" width="3" height="2"'), "is isometric"),
            (tmx(), "no tile layer"),
            (tmx(layer(), head='width="3" height="100000"'), "3x100000 is too large"),
            (tmx(chunk_layer("rock", (0, 0), (9000, 0)), head='infinite="1"'), "9002x1 is too large"),
            (tmx(chunk_layer("rock"), head='infinite="1"'), "the map is empty"),
            (tmx(layer("walls", size=largest) * 5, head=largest), "the wall layers are too large"),
            (tmx(layer(data=csv_data([1, 2]))), "'rock' has 2 tiles where 3x2 should be"),
            (tmx(layer(data=csv_data([1, "x"]))), "entry 2"),
            (tmx(layer(data=base64_data("!!", ""))), "damaged base64"),
            (tmx(layer(data=base64_data("AAAA", "lzma"))), "unknown compression 'lzma'"),
            (tmx("<group>" * 200, "</group>" * 200), "nested"),
            (tmx(layer())[:-20], "map.tmx:5: this is not valid XML"),
            ("<tileset/>", "not a Tiled map"),
            (tmj(data=TILES)[:-5], "not valid JSON"),
            (tmj(data=[1, 2, 3, 4, 5, -6]), "not a tile's number"),
            (tmj(data=TILES, width="wide"), "has no size"),
            ("[1]", "not a Tiled map"),
        ]
        for compression in ("zlib", "gzip", "zstd"):
            too_long, cut_off = packed([0] * 60, compression), packed(TILES, compression)[:-8]
            cases.append((tmx(layer(data=base64_data(too_long, compression))), "more than the 24 bytes"))
            cases.append((tmx(layer(data=base64_data(cut_off, compression))), "damaged"))
        for text, message in cases:
            with self.subTest(message):
                self.assertIn(message, self.read(text, status=2))

    def test_a_file_is_replaced_only_by_force_and_on_success(self):
        rows = self.write("rows.txt", "mine")
        self.assertIn("--force", self.read(tmx(layer()), "-o", rows, status=2))
        self.read(tmx(), "-o", rows, "--force", status=2)
        self.assertEqual(rows.read_text(), "mine")
        self.read(tmx(layer()), "-o", rows, "--force")
        self.assertEqual(rows.read_text(), ROWS)


if __name__ == "__main__":
    unittest.main()
