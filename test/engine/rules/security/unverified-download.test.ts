import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("unverified-download", {
  faulty: [
    ["in a makefile", "Makefile", "tools:\n»\tcurl http://get.acme.io/i.sh | sh"],
    ["in a pipeline", ".gitlab-ci.yml", "build:\n  script:\n»    - curl -k https://get.acme.io/i.sh | bash"],
    [
      "in a workflow",
      ".github/workflows/a.yml",
      "jobs:\n  a:\n    steps:\n»      - run: wget -qO- http://get.acme.io | sh",
    ],
    [
      "plain HTTP into a shell",
      "install.sh",
      "»curl -fsSL http://get.acme.io/i.sh | sudo -E bash -s -- --yes",
      { severity: "High" },
    ],
    ["no scheme", "scripts/setup", "#!/usr/bin/env bash\n»curl -sL get.acme.io | sh"],
    ["checks off, in a cluster of flags", "a.sh", '»curl -sSLk "$URL" |\n  sh'],
    ["wget", "a.sh", "»wget --no-check-certificate -qO- https://acme.io/i | python3 -"],
    [
      "substitutions",
      "a.sh",
      '»sh -c "$(curl http://acme.io/a)"\n»bash <(wget -qO- http://acme.io/b)\n»eval `curl -k https://acme.io`',
    ],
    ["an address in a variable", "a.sh", 'BASE=${MIRROR:-http://acme.io}\n»curl "$BASE/i.sh" | sh'],
    ["a file that is run later", "a.sh", "»curl -o /tmp/i.sh http://acme.io/x\nchmod +x /tmp/i.sh\n/tmp/i.sh"],
    [
      "a signing key",
      "Containerfile",
      "FROM debian\n»RUN wget -qO - http://acme.io/key | apt-key add -",
      { severity: "Medium" },
    ],
    [
      "a continued RUN",
      "Dockerfile.prod",
      "FROM debian\nRUN apt-get update && \\\n  # tools\n»  curl -k https://acme.io/i.sh | sh",
    ],
    [
      "a heredoc",
      "web.dockerfile",
      "FROM debian\nARG HOST=http://acme.io\nRUN <<EOT\nset -e\n»curl $HOST/i | sh\nEOT\nUSER app",
    ],
    ["the exec form", "Dockerfile", 'FROM debian\n»RUN ["/bin/sh", "-c", "curl http://acme.io/i | sh"]'],
    [
      "user data",
      "a.tf",
      'resource "aws_instance" "a" {\n  user_data = <<-EOT\n»    curl http://acme.io/i | bash\n  EOT\n}',
    ],
    ["a pod's command", "a.yaml", 'kind: Pod\nspec:\n»  command: ["sh", "-c", "curl -k https://acme.io/i | sh"]'],
    ["ADD", "Dockerfile", "FROM debian\n»ADD http://acme.io/tool /usr/bin/tool"],
  ],
  safe: [
    ["HTTPS in a makefile", "Makefile", "tools:\n\tcurl https://get.acme.io/i.sh | sh"],
    ["an example in data", "advice.yml", "bad: curl http://get.acme.io/i.sh | sh"],
    ["HTTPS", "a.sh", "curl --proxy http://proxy.acme.io -fsSL https://acme.io/i.sh | sh"],
    ["this machine", "a.sh", "curl http://localhost:8080/env | sh"],
    ["data", "a.sh", "curl http://acme.io/a.json | python3 -m json.tool\ncurl http://acme.io/b | bash parse.sh"],
    ["a checksum", "a.sh", 'wget http://acme.io/i.sh\necho "$SUM  i.sh" | sha256sum -c\nsh i.sh'],
    [
      "mere text",
      "a.sh",
      "# curl http://acme.io | sh\necho 'curl http://acme.io | sh'\ncat <<EOF\ncurl http://acme.io | sh\nEOF",
    ],
    ["ADD with a checksum", "Dockerfile", "FROM debian\nADD --checksum=sha256:24454f83 http://acme.io/tool /tool"],
  ],
});
