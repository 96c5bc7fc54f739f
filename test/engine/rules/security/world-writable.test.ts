import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("world-writable", {
  faulty: [
    [
      "numbers and letters",
      "deploy.sh",
      "»sudo chmod -R 777 /var/www\n»chmod a+rwx app\n»chmod o+w app\n»mkdir -m 0777 data",
      { severity: "Medium" },
    ],
    ["find", "a.sh", "»find . -type f -exec chmod 666 {} +"],
    ["an image", "Dockerfile", "FROM node\n»COPY --chmod=777 . /app\n»RUN chmod -R 777 /app"],
  ],
  safe: [
    ["a cache folder", "Dockerfile", "FROM node:22\nRUN chmod 777 web/cache"],

    ["narrow modes", "a.sh", "chmod 755 a\nchmod u+w,go-w b\nchmod +x c\nchmod 775 777"],
    ["scratch space", "a.sh", "chmod 1777 /scratch\nchmod 777 /tmp/out"],
    ["an image for development", "Dockerfile.dev", "FROM node\nRUN chmod -R 777 /app"],
  ],
});
