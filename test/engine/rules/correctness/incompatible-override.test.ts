import { changeCases } from "../../../support/change-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

markedCases("incompatible-override", {
  faulty: [
    [
      "an override that its base leaves behind",
      `
== job.py
class Job:
-    def work(self):
+    def work(self, limit):
        pass
    def run(self):
-        self.work()
+        self.work(1)
== mail.py
from job import Job
class Mail(Job):
    def work(self):
        return 1
`,
      { file: "job.py", evidence: [{ line: 2 }, { file: "mail.py" }, { line: 5 }] },
    ],
    [
      "an override that PHP refuses",
      `
== a.php
<?php
class Job { public function work($limit) {} }
class Mail extends Job {
+  public function work($limit, $to) {}
}
`,
      { line: 4 },
    ],
    [
      "a marked override in Java",
      `
== Job.java
class Job {
-  void work() {}
+  void work(int limit) {}
}
== Mail.java
class Mail extends Job { @Override void work() {} }
`,
      { file: "Job.java" },
    ],
  ],
  safe: [
    [
      "a caller that asks what the method takes",
      `
== agent.rb
class Agent
  def receive(body, kind)
  end
  def trigger(request)
    method(:receive).arity == 1 ? receive(request) : receive(request.body, request.kind)
  end
end
== hook.rb
class Hook < Agent
+  def receive(request)
+  end
end
`,
    ],

    [
      "an override that takes anything",
      `
== job.py
class Job:
-    def work(self):
+    def work(self, limit):
        pass
    def run(self):
-        self.work()
+        self.work(1)
== mail.py
from job import Job
class Mail(Job):
    def work(self, *args):
        return 1
`,
    ],
    [
      "a method that nothing calls through the base",
      `
== job.py
class Job:
-    def work(self):
+    def work(self, limit):
        pass
== mail.py
from job import Job
class Mail(Job):
    def work(self):
        return 1
`,
    ],
    [
      "an overload",
      `
== Job.java
class Job { void work() {} }
== Mail.java
class Mail extends Job {
+  void work(int limit) {}
}
`,
    ],
  ],
});

const OVERLOADED =
  "    @overload\n    def get(self, key: None = None): ...\n    @overload\n    def get(self, key: str): ...\n    def get(self, key=None):\n        pass\n";

changeCases("incompatible-override", {
  faulty: [
    [
      "an override of a hook",
      { "base.py": "class Base:\n    def get(self):\n        pass\n    def run(self):\n        self.get()\n" },
      { "a.py": "from base import Base\nclass A(Base):\n    def get(self, key):\n        pass\n" },
      { line: 3 },
    ],
  ],
  safe: [
    [
      "signatures for a type checker",
      { "base.py": `class Base:\n${OVERLOADED}    def run(self):\n        self.get()\n` },
      { "a.py": `from base import Base\nclass A(Base):\n${OVERLOADED}` },
    ],
  ],
});
