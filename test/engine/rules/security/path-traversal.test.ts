import { ruleCases } from "../../../support/rule-cases.ts";
import {
  aspnet,
  axum,
  django,
  express,
  fastapi,
  flask,
  gin,
  go,
  laravel,
  php,
  rails,
  servlet,
  sinatra,
  spring,
} from "./handlers.ts";

ruleCases("path-traversal", {
  faulty: [
    [
      "an entry of an archive",
      "A.cs",
      "class A {\nvoid Unzip(ZipArchive zip, string dest) {\nforeach (ZipArchiveEntry entry in zip.Entries)\n»entry.ExtractToFile(Path.Combine(dest, entry.FullName));\n}\n}",
    ],
    [
      "an entry of an archive",
      "a.go",
      "package a\nfunc untar(r io.Reader, dest string) error {\ntr := tar.NewReader(r)\nhdr, _ := tr.Next()\n»return os.MkdirAll(filepath.Join(dest, hdr.Name), 0o755)\n}",
    ],
    [
      "an entry of an archive",
      "A.java",
      "class A {\nvoid unzip(ZipInputStream zip, Path dest) throws IOException {\nZipEntry entry = zip.getNextEntry();\n»Files.copy(zip, dest.resolve(entry.getName()));\n}\n}",
    ],
    [
      "a string of any content",
      ...express("const name = z.string().min(1).parse(req.query.name);\n»res.sendFile(path.join(ROOT, name));"),
    ],
    ["a join", ...express("»res.sendFile(path.join(ROOT, req.params.name));"), { severity: "High" }],
    [
      "a prefix of a path that is not resolved",
      ...express(
        "const file = `${ROOT}/${req.query.name}`;\nif (!file.startsWith(ROOT)) return;\n»createReadStream(file).pipe(res);",
      ),
    ],
    ["one removal of dots", ...express('»await fs.promises.readFile(ROOT + req.query.name.replace("../", ""));')],
    [
      "a check that it exists",
      ...express(
        'const file = path.resolve(ROOT, req.query.name);\nif (!fs.existsSync(file) || !file.endsWith(".pdf")) return;\n»res.download(file);',
      ),
    ],
    [
      "a route's parts",
      "route.ts",
      "export async function GET(_: Request, { params }) {\n»return new Response(await readFile(join(ROOT, params.name)));\n}",
    ],
    ["pathlib", ...fastapi("name: str", "»return (ROOT / name).read_text()")],
    ["an upload's name", ...flask('upload = request.files["scan"]\n»upload.save(os.path.join(ROOT, upload.filename))')],
    ["a view's argument", ...django('»return FileResponse(open(os.path.join(ROOT, name), "rb"))')],
    ["Clean", ...go('»data, err := os.ReadFile(filepath.Join(root, filepath.Clean(r.FormValue("name"))))')],
    [
      "a bound body",
      ...gin(
        'var in Export\nif err := c.ShouldBindJSON(&in); err != nil { return }\n»os.WriteFile(dir+"/"+in.Name, in.Data, 0o600)',
      ),
    ],
    ["resolve", ...spring("@PathVariable String name", "»return Files.readAllBytes(ROOT.resolve(name).normalize());")],
    [
      "an upload's name",
      ...spring(
        "MultipartFile scan",
        "»Files.copy(scan.getInputStream(), Paths.get(dir, scan.getOriginalFilename()));",
      ),
    ],
    ["a file", ...servlet('File file = new File(ROOT, rq.getParameter("name"));\n»file.delete();')],
    [
      "join",
      ...axum(
        "Path(name): Path<String>",
        "let file = state.root.join(&name);\nif !file.starts_with(&state.root) { return Err(Error::Denied); }\n»Ok(tokio::fs::read(file).await?)",
      ),
    ],
    ["Combine", ...aspnet("string name", '»return PhysicalFile(Path.Combine(_root, name), "application/pdf");')],
    ["include", ...php("»include 'pages/' . $_GET['page'] . '.php';")],
    ["a download", ...laravel('»return response()->download(storage_path("exports/$name"));')],
    ["send_file", ...rails('»send_file Rails.root.join("exports", params[:name])')],
  ],
  safe: [
    [
      "a name that a helper has cleaned",
      "app/a.py",
      'from flask import request\ndef remove_invalid_filename_chars(name):\n    return "".join(name.split(BAD))\ndef save():\n    open(FOLDER + remove_invalid_filename_chars(request.form["name"]), "w")',
    ],

    [
      "an upload that Django has named",
      "app/views.py",
      'def upload(request):\n    return keep(request.FILES.get("file"))\ndef keep(given):\n    name, extension = os.path.splitext(given.name)\n    return open(os.path.join(FOLDER, name + extension), "wb")',
    ],

    [
      "another entry than the one that input is written to",
      "app/a.py",
      'from flask import request\n@app.post("/a")\ndef preview():\n    watch = load_watch()\n    watch["title"] = request.form["title"]\n    return open(watch.folder + "/last.html").read()',
    ],

    [
      "a path in a signed token",
      "src/a.js",
      'import fs from "node:fs";\nimport { decodeShareToken } from "./share.js";\napp.get("/a", (req, res) => res.send(fs.readFileSync(decodeShareToken(req.query.token).path)));',
    ],

    [
      "a local entry",
      "a.go",
      "package a\nfunc untar(r io.Reader, dest string) error {\ntr := tar.NewReader(r)\nhdr, _ := tr.Next()\nif !filepath.IsLocal(hdr.Name) {\nreturn errOutside\n}\nreturn os.MkdirAll(filepath.Join(dest, hdr.Name), 0o755)\n}",
    ],
    [
      "a confined entry",
      "A.java",
      "class A {\nvoid unzip(ZipInputStream zip, Path dest) throws IOException {\nZipEntry entry = zip.getNextEntry();\nPath out = dest.resolve(entry.getName()).normalize();\nif (!out.startsWith(dest)) throw new IOException();\nFiles.copy(zip, out);\n}\n}",
    ],
    [
      "a parsed UUID",
      ...express("const name = z.string().uuid().parse(req.query.name);\nres.sendFile(path.join(ROOT, name));"),
    ],
    ["basename", ...express("fs.readFile(path.join(ROOT, path.basename(req.query.name)), done);")],
    ["a root", ...express("res.sendFile(req.params.name, { root: ROOT });")],
    [
      "a relative path",
      ...express(
        'const file = path.resolve(ROOT, req.query.name);\nconst rest = path.relative(ROOT, file);\nif (rest.startsWith("..") || path.isAbsolute(rest)) return;\nfs.unlinkSync(file);',
      ),
    ],
    [
      "a helper that checks",
      ...express(
        "fs.readFileSync(under(req.query.name));",
        'function under(name) {\nconst file = path.join(ROOT, name);\nif (file !== ROOT && !file.startsWith(ROOT + path.sep)) throw new Error("outside");\nreturn file;\n}',
      ),
    ],
    [
      "input as content",
      ...express("fs.writeFileSync(path.join(ROOT, randomUUID()), req.body.text);\nfs.unlinkSync(req.file.path);"),
    ],
    ["the command line", "a.js", "fs.readFileSync(path.join(ROOT, process.argv[2]));"],
    [
      "is_relative_to",
      ...fastapi(
        "name: str",
        "file = (ROOT / name).resolve()\nif not file.is_relative_to(ROOT):\n    raise HTTPException(404)\nreturn file.read_text()",
      ),
    ],
    [
      "relative_to, which throws",
      ...fastapi(
        "name: str",
        "file = (ROOT / name).resolve()\ntry:\n    file.relative_to(ROOT)\nexcept ValueError:\n    raise HTTPException(404)\nreturn file.read_text()",
      ),
    ],
    [
      "commonpath",
      ...django(
        "file = os.path.realpath(os.path.join(ROOT, name))\nif os.path.commonpath([ROOT, file]) != ROOT:\n    raise Http404\nopen(file)",
      ),
    ],
    ["send_from_directory", ...flask('return send_from_directory(ROOT, request.args["name"])')],
    [
      "a route's converter",
      "a.py",
      '@app.route("/<int:number>")\ndef show(number):\n    return open(f"pages/{number}.txt").read()',
    ],
    [
      "IsLocal",
      ...go('name := r.FormValue("name")\nif !filepath.IsLocal(name) { return }\nos.Open(filepath.Join(root, name))'),
    ],
    ["a rooted Clean", ...go('os.Open(filepath.Join(root, filepath.Clean("/"+r.FormValue("name"))))')],
    [
      "no dots",
      ...go(
        'name := r.FormValue("name")\nif name == "" || strings.Contains(name, "..") { return }\nos.Open(filepath.Join(root, name))',
      ),
    ],
    [
      "a normalised prefix",
      ...spring(
        "@PathVariable String name",
        "Path file = ROOT.resolve(name).normalize();\nif (!file.startsWith(ROOT)) throw new NotFound();\nreturn Files.readAllBytes(file);",
      ),
    ],
    [
      "a canonical prefix",
      ...servlet(
        'File file = new File(ROOT, rq.getParameter("name"));\nif (!file.getCanonicalPath().startsWith(ROOT + File.separator)) return;\nnew FileInputStream(file);',
      ),
    ],
    [
      "an upload as content",
      ...spring("MultipartFile scan", "Files.copy(scan.getInputStream(), ROOT.resolve(UUID.randomUUID().toString()));"),
    ],
    [
      "plain components",
      ...axum(
        "Path(name): Path<String>",
        "let rest = std::path::Path::new(&name);\nif !rest.components().all(|part| matches!(part, Component::Normal(_))) { return Err(Error::Denied); }\nOk(fs::read(root.join(rest))?)",
      ),
    ],
    [
      "a canonical prefix",
      ...axum(
        "Path(name): Path<String>",
        "let file = root.join(&name).canonicalize()?;\nif !file.starts_with(&root) { return Err(Error::Denied); }\nOk(fs::read(file)?)",
      ),
    ],
    [
      "a full path's prefix",
      ...aspnet(
        "string name",
        'var file = Path.GetFullPath(Path.Combine(_root, name));\nif (!file.StartsWith(_root + Path.DirectorySeparatorChar)) return NotFound();\nreturn PhysicalFile(file, "application/pdf");',
      ),
    ],
    [
      "realpath",
      ...php(
        "$file = realpath(ROOT . '/' . $_GET['name']);\nif ($file === false || strpos($file, ROOT . '/') !== 0) { exit; }\nreadfile($file);",
      ),
    ],
    ["an upload's own file", ...php("$rows = file($_FILES['list']['tmp_name']);")],
    [
      "expand_path",
      ...rails(
        'file = File.expand_path(params[:name], ROOT)\nreturn head :not_found unless file.start_with?("#{ROOT}/")\nsend_file file',
      ),
    ],
    ["a pattern", ...sinatra('halt 404 unless name =~ /\\A[a-z]+\\z/\nFile.read("pages/#{name}.md")')],
  ],
});
