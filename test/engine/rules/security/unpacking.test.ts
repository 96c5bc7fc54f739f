import { ruleCases } from "../../../support/rule-cases.ts";

const unpack = (body, archive = "path") =>
  `import tarfile\nfrom flask import request\ndef unpack(path, folder):\n    with tarfile.open(${archive}) as tar:\n${body}`;

ruleCases("path-traversal", {
  faulty: [
    ["a whole archive", "a.py", unpack("»        tar.extractall(folder)"), { severity: "Medium" }],
    [
      "each entry of an upload",
      "a.py",
      unpack("        for one in tar:\n»            tar.extract(one, folder)", 'fileobj=request.files["f"]'),
      { severity: "High" },
    ],
    ["a filter that trusts all", "a.py", unpack('»        tar.extractall(folder, filter="fully_trusted")')],
    [
      "an archive in a variable",
      "a.py",
      "from tarfile import TarFile\ndef unpack(path):\n    tar = TarFile.open(path)\n»    tar.extractall()",
    ],
  ],
  safe: [
    ["the data filter", "a.py", unpack('        tar.extractall(folder, filter="data")')],
    ["chosen members", "a.py", unpack("        tar.extractall(folder, members=inside(tar))")],
    [
      "entries that are checked",
      "a.py",
      unpack(
        "        for one in tar:\n            if (folder / one.name).resolve().is_relative_to(folder):\n                tar.extract(one, folder)",
      ),
    ],
    [
      "a zip file, whose library cleans the names",
      "a.py",
      "import zipfile\ndef unpack(path):\n    zipfile.ZipFile(path).extractall()",
    ],
  ],
});
