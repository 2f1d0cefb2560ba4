"""A stand-in for WLED on its own ports, in a network namespace of the test's own."""

from tests.support.namespaces import Networks

WLED = """
import http.server, json, socket

class Api(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        state = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.end_headers()
        print(json.dumps([self.path, self.headers["Content-Type"], state]))

api = http.server.HTTPServer(("127.0.0.1", 80), Api)
lamps = socket.socket(type=socket.SOCK_DGRAM)
lamps.bind(("127.0.0.1", 4048))
print('"ready"')
lamps.recv(2000)
print('"lit"')
api.serve_forever()
"""
LED = ("-m", "tilecade", "led", "--panel=ddp:127.0.0.1", "--test")


def test_wled_is_switched_off_so_that_its_effects_do_not_come_back():
    with Networks() as networks:
        machine = networks.machine()
        wled = networks.python(machine, "-c", WLED)
        assert wled.next_json() == "ready"
        game = networks.python(machine, *LED)
        assert wled.next_json() == "lit"
        game.popen.terminate()
        assert (game.wait(), game.errors) == (0, [])
        assert wled.next_json() == ["/json/state", "application/json", {"on": False}]


def test_a_panel_that_is_not_wled_is_left_in_peace():
    with Networks() as networks:
        machine = networks.machine()
        panel = networks.python(machine, "-c", WLED.replace(", 80)", ", 0)"))
        assert panel.next_json() == "ready"
        game = networks.python(machine, *LED)
        assert panel.next_json() == "lit"
        game.popen.terminate()
        assert (game.wait(), game.errors) == (0, [])
