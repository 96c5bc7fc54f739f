import { markedCases } from "../../../support/marked-changes.ts";

markedCases("unimplemented-method", {
  faulty: [
    [
      "a new class",
      `
== job.py
from abc import ABC, abstractmethod
class Job(ABC):
    @abstractmethod
    def run(self):
        pass
== mail.py
+from job import Job
+class Mail(Job):
+    def send(self):
+        return 1
`,
      { line: 2, title: "`Mail` does not implement `run`" },
    ],
    [
      "a new method of an interface",
      `
== a.php
<?php
interface Job {
+  public function run();
}
== b.php
<?php
class Mail implements Job {}
`,
      { file: "a.php", evidence: [{ line: 3 }, { file: "b.php" }] },
    ],
    [
      "a method that is removed",
      `
== Job.java
interface Job { void run(); }
== Mail.java
class Mail implements Job {
-  public void run() {}
  void send() {}
}
`,
      { file: "Mail.java" },
    ],
  ],
  safe: [
    [
      "a class that has it",
      `
== job.py
from abc import ABC, abstractmethod
class Job(ABC):
    @abstractmethod
    def run(self):
        pass
== mail.py
+from job import Job
+class Mail(Job):
+    def run(self):
+        return 1
`,
    ],
    [
      "a class whose subclass has it",
      `
== job.py
from abc import ABC, abstractmethod
class Job(ABC):
    @abstractmethod
    def run(self):
        pass
== mail.py
+from job import Job
+class Mail(Job):
+    def send(self):
+        return 1
+class Letter(Mail):
+    def run(self):
+        return 1
`,
    ],
    [
      "an optional method",
      `
== a.ts
interface Job { run?(): void }
+export class Mail implements Job {}
`,
    ],
    [
      "an enum whose constants have it",
      `
== Job.java
interface Job { void run(); }
== Kind.java
+enum Kind implements Job { MAIL { public void run() {} } }
`,
    ],
  ],
});
