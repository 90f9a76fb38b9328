import base64
import zlib

TWO_TABLES = "d2 Sky\n1 Rain\n2 Fog\n\nd4 Sea\n1 Calm\n2-4 Swell"


def test_the_api_takes_a_choice(server):
    reply = server.create().call("POST", "/random-tables?table=Sea", content=TWO_TABLES).json()
    assert (reply["title"], reply["die"], reply["warnings"]) == ("Sea", "d4", [])


def test_a_choice_is_previewed_and_then_kept(server):
    ann = server.create()

    def post(**form):
        return server.http.post(
            f"/t/{ann.code}/random-table",
            data={
                "previewed": base64.b64encode(zlib.compress(TWO_TABLES.encode())).decode(),
                **form,
            },
            headers={"Cookie": f"tableside-{ann.code}={ann.token}"},
        )

    preview = post(choice="table=2", numbers="no", title="Our sea", suggested="Sky").text
    assert 'name="title" value="Our sea"' in preview
    assert '<input type="hidden" name="table" value="2">' in preview
    assert 'name="numbers"' not in preview
    assert TWO_TABLES in preview
    assert post(table="2").status_code == 303
    assert "added the random table “Sea”" in ann.call("GET").text


def test_a_vast_row_is_refused(server):
    reply = server.create().call("POST", "/random-tables", content="x" * 5_000_000)
    assert (reply.status_code, "10,000 characters" in reply.json()["error"]) == (400, True)


def test_a_preview_is_smaller_than_its_file_and_must_come_back_whole(server):
    ann = server.create()
    path, seat = f"/t/{ann.code}/random-table", {"Cookie": f"tableside-{ann.code}={ann.token}"}
    file = "".join(f"A long road, and a longer night at inn {n}\n" for n in range(5000))
    preview = server.http.post(path, files={"file": ("inns.txt", file.encode())}, headers=seat)
    assert "5,000 rows" in preview.text
    assert len(preview.text) < len(file) / 2
    for packed in (zlib.compress(file.encode())[:-9], zlib.compress(b"a" * 6 * 2**20), b"Oak"):
        form = {"previewed": base64.b64encode(packed).decode()}
        assert "was damaged" in server.http.post(path, data=form, headers=seat).text
