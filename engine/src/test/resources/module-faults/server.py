"""Serves /opt/www on port 8000 to sam, whose password is MARKER. It first puts a wheel there."""
import base64, http.server, os, zipfile

os.chdir("/opt/www")
for name in "indexed", "direct":
    os.makedirs(f"simple/{name}")
    with zipfile.ZipFile(f"simple/{name}/{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


class Guarded(http.server.SimpleHTTPRequestHandler):
    def send_head(self):
        if self.headers["Authorization"] == "Basic " + base64.b64encode(b"sam:MARKER").decode():
            return super().send_head()
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="lab"')
        self.end_headers()


http.server.ThreadingHTTPServer(("127.0.0.1", 8000), Guarded).serve_forever()
