"""Builds the wheels that the steps install."""
import zipfile

for name, version, needs in [("alpha", "1.0", ""), ("alpha", "2.0", ""), ("beta_lib", "1.0", "alpha"),
                             ("gamma", "1.0", "delta; extra == 'more'"), ("delta", "1.0", ""), ("omega", "1.0", "")]:
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(f"/opt/wheels/{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", "")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nProvides-Extra: more\n"
                       + (f"Requires-Dist: {needs}\n" if needs else ""))
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "".join(f"{entry},,\n" for entry in wheel.namelist() + [f"{info}/RECORD"]))
