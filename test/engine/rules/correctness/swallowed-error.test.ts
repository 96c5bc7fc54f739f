import { expect, test } from "vitest";
import { hunk } from "../../../support/diffs.ts";
import { ruleCases } from "../../../support/rule-cases.ts";
import { review } from "../../../support/service.ts";

const method = (body) => `class A {\nvoid f() {\n${body}\n}\n}`;

ruleCases("swallowed-error", {
  faulty: [
    [
      "text that may fail to decode, as a nit",
      "a.go",
      'package a\nimport "encoding/json"\nfunc load(text []byte) (s Settings) {\n»_ = json.Unmarshal(text, &s)\nreturn s\n}',
      { severity: "Low" },
    ],

    [
      "a second failure, as a nit",
      "src/a.js",
      "try {\n  run();\n} catch (error) {\n  try {\n    job.save();\n  »} catch (other) {}\n  report(error);\n}",
      { severity: "Low" },
    ],

    [
      "an empty CATCH",
      "db/p.sql",
      "CREATE PROCEDURE dbo.Settle AS\nBEGIN TRY\nEXEC dbo.Pay;\nEND TRY\n»BEGIN CATCH\nEND CATCH",
    ],
    [
      "WHEN OTHERS",
      "db/p.sql",
      "CREATE PROCEDURE settle() LANGUAGE plpgsql AS $$\nBEGIN\nCALL pay();\nEXCEPTION\n»WHEN OTHERS THEN NULL;\nEND $$;",
    ],
    [
      "a result that nothing takes",
      "a.go",
      "package a\nfunc f() {\n»db.QueryRow(q).Scan(&n)\n»json.Unmarshal(b, &v)\n}",
    ],
    ["a fallback that nothing takes", "a.js", "»await save().catch(() => null);"],
    [
      "any error skipping an element",
      "a.py",
      "for x in xs:\n    try:\n        save(x)\n    »except Exception:\n        continue",
    ],
    ["a broad suppress", "a.py", "»with contextlib.suppress(Exception):\n    save()"],
    ["a failed write", "a.go", "package a\nfunc f() {\n»_, _ = db.Exec(q)\n}"],
    [
      "an error returned as success",
      "a.go",
      "package a\nfunc f() error {\n»if err := save(); err != nil {\nreturn nil\n}\nreturn nil\n}",
    ],
    ["failed writes", "a.rs", "fn f() {\n»let _ = fs::write(p, b);\n»file.write_all(b).ok();\n}"],
    ["a silenced write", "a.php", "<?php\n»@file_put_contents($p, $b);"],
    ["an empty catch", "a.ts", "try {\n  save();\n»} catch (error) {}", { severity: "Medium" }],
    ["a lost extra", "a.js", "try {\n  observer.unobserve(box);\n»} catch {}", { severity: "Low" }],
    ["a write to a cache", "a.js", "»cache.save(page).catch(() => {});", { severity: "Low" }],
    ["an update in memory", "a.py", "»with suppress(Exception):\n    seen.update(ids)", { severity: "Low" }],
    ["an update of a store", "a.js", "»db.orders.update(row).catch(() => {});", { severity: "Medium" }],
    ["a lost write that gives nil", "a.rb", "def f\n  order.save!\n»rescue\n  nil\nend", { severity: "Medium" }],
    ["an empty callback", "a.js", "save()\n»  .catch(() => {});"],
    ["a TODO", "a.js", "try {\n  save();\n»} catch {\n  // TODO\n}"],
    ["pass", "a.py", "try:\n    save()\n»except Exception:\n    pass"],
    ["a discarded error", "a.go", "package a\nfunc f() {\nerr := save()\n»_ = err\n}"],
    ["an empty check", "a.go", "package a\nfunc f() {\n»if err := save(); err != nil {\n}\n}"],
    ["an empty catch", "A.java", method("try { save(); }\n»catch (IOException e) { }")],
    ["an empty arm", "a.rs", "fn f() {\nmatch save() {\nOk(n) => log(n),\n»Err(_) => {}\n}\n}"],
    ["an empty catch", "A.cs", method("try { Save(); }\n»catch { }")],
    ["an empty catch", "a.php", "<?php\ntry { save(); }\n»catch (Exception $e) { }"],
    ["an empty rescue", "a.rb", "def f\n  save\n»rescue => e\nend"],
    [
      "several in one file, as one finding",
      "a.js",
      "»try { a(); } catch {}\n»try { b(); } catch {}",
      { places: [{ line: 2 }] },
    ],
  ],
  safe: [
    [
      "an explained WHEN OTHERS",
      "db/p.sql",
      "CREATE PROCEDURE settle() LANGUAGE plpgsql AS $$\nBEGIN\nCALL pay();\nEXCEPTION\nWHEN OTHERS THEN NULL; -- the nightly job tries again\nEND $$;",
    ],
    [
      "one named condition",
      "db/p.sql",
      "CREATE PROCEDURE settle() LANGUAGE plpgsql AS $$\nBEGIN\nCALL pay();\nEXCEPTION\nWHEN unique_violation THEN NULL;\nEND $$;",
    ],
    ["a bare call that may give no error", "a.go", "package a\nfunc f() {\nstore.Delete(key)\ndb.Exec(q)\n}"],
    [
      "a bare call that is explained",
      "a.go",
      "package a\nfunc f() {\n// No row leaves n at zero.\ndb.QueryRow(q).Scan(&n)\n}",
    ],
    [
      "a failure that is thrown below",
      "a.js",
      "function f() {\ntry { return a(); } catch {}\nthrow new Error('no');\n}",
    ],
    ["nil as the answer", "a.rb", "def f(text)\n  Time.zone.parse(text)\nrescue StandardError\n  nil\nend"],
    ["a narrow suppress", "a.py", "with suppress(FileNotFoundError):\n    load()"],
    ["a send and a checked write", "a.rs", "fn f() -> R {\nlet _ = tx.send(1);\nlet _ = fs::write(p, b)?;\nOk(())\n}"],
    ["a reason", "a.ts", "try {\n  save();\n} catch {\n  // The cache is optional.\n}"],
    ["a fallback", "a.js", "const user = await load().catch(() => null);"],
    ["clean-up", "a.js", "try { socket.close(); } catch {}"],
    ["an optional import", "a.py", "try:\n    import yaml\nexcept ImportError:\n    pass"],
    [
      "a handled error",
      "a.go",
      "package a\nfunc f() error {\nif err := save(); err != nil {\nreturn err\n}\nreturn nil\n}",
    ],
    ["a name that says so", "A.java", method("try { save(); } catch (IOException ignored) { }")],
    ["one kind of error", "a.rs", "fn f() {\nmatch save() {\nErr(Error::Exists) => {}\nother => log(other),\n}\n}"],
    ["a filter", "A.cs", method("try { Save(); } catch (IOException) when (stopping) { }")],
    ["a test", "src/a.test.ts", "try { save(); } catch {}"],
  ],
});

test.each([
  ["a.ts", "   try {\n     save();\n+  } catch (error) {"],
  ["a.py", "     try:\n         save()\n+    except OSError:"],
  ["a.rb", "   def f\n     save\n+  rescue IOError"],
])("a handler that the hunk cuts off is not called empty (%s)", async (path, text) => {
  expect((await review(hunk(path, text, 20))).findings).toEqual([]);
});

test("emptying a handler is reported although no line was added", async () => {
  const diff = hunk("a.ts", "     save();\n   } catch (error) {\n-    log(error);\n   }\n }", 20);
  expect((await review(diff)).findings).toMatchObject([{ rule: "swallowed-error", line: 21 }]);
});
