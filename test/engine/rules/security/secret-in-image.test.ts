import { ruleCases } from "../../../support/rule-cases.ts";

ruleCases("secret-in-image", {
  faulty: [
    [
      "an argument kept in ENV",
      "Dockerfile",
      "FROM node\nARG NPM_TOKEN\n»ENV NPM_TOKEN=$NPM_TOKEN",
      { severity: "High" },
    ],
    [
      "an argument that a RUN sees",
      "Dockerfile",
      'FROM node\nARG GIT_PASSWORD\n»RUN git clone "https://ci:${GIT_PASSWORD}@acme.io/a"',
    ],
    ["one that a program reads by itself", "Dockerfile", "FROM node\n»ARG NPM_TOKEN\nRUN npm ci"],
    ["a key that is deleted later", "Dockerfile", "FROM node\n»COPY keys/id_rsa /root/.ssh/\nRUN rm /root/.ssh/id_rsa"],
    [
      "a stage that the last is built on",
      "Dockerfile",
      'FROM node AS base\n»COPY [".env", "/app/"]\nFROM go AS tools\nFROM base',
    ],
  ],
  safe: [
    [
      "a stage that is not shipped",
      "Dockerfile",
      "FROM node AS build\nARG NPM_TOKEN\nRUN echo $NPM_TOKEN > .npmrc\nFROM nginx",
    ],
    ["a build secret", "Dockerfile", "FROM node\nRUN --mount=type=secret,id=t,env=NPM_TOKEN echo $NPM_TOKEN | login"],
    [
      "what is public",
      "Dockerfile",
      "FROM node\nARG NEXT_PUBLIC_API_KEY\nENV K=$NEXT_PUBLIC_API_KEY\nCOPY .env.example id_rsa.pub ./",
    ],
  ],
});
