/** A body inside the usual handler of each language, as `[path, code]`. */
const indented = (body) => body.replace(/^/gm, "    ");

export const express = (body, head = "") => ["a.ts", `${head}\napp.post("/", async (req, res) => {\n${body}\n});`];
export const flask = (body, head = "") => [
  "a.py",
  `from flask import request\n${head}\n@app.route("/")\ndef index():\n${indented(body)}`,
];
export const django = (body, head = "") => [
  "views.py",
  `from django.http import HttpResponse\n${head}\ndef show(request, name):\n${indented(body)}`,
];
export const fastapi = (parameters, body, head = "") => [
  "a.py",
  `from fastapi import FastAPI\n${head}\n@app.post("/")\nasync def index(${parameters}):\n${indented(body)}`,
];
export const go = (body, head = "") => [
  "a.go",
  `package api\n${head}\nfunc (s *Server) show(w http.ResponseWriter, r *http.Request) {\n${body}\n}`,
];
export const gin = (body, head = "") => ["a.go", `package api\n${head}\nfunc show(c *gin.Context) {\n${body}\n}`];
export const spring = (parameters, body, head = "") => [
  "A.java",
  `class Api {\n${head}\n@PostMapping("/") Object show(${parameters}) throws Exception {\n${body}\n}\n}`,
];
export const servlet = (body) => [
  "A.java",
  `class Page extends HttpServlet {\nprotected void doGet(HttpServletRequest rq, HttpServletResponse rs) throws Exception {\n${body}\n}\n}`,
];
export const axum = (parameters, body, head = "") => [
  "a.rs",
  `${head}\nasync fn show(${parameters}) -> Result<Response, Error> {\n${body}\n}`,
];
export const aspnet = (parameters, body, head = "") => [
  "A.cs",
  `class PagesController : Controller {\n${head}\npublic async Task<IActionResult> Show(${parameters}) {\n${body}\n}\n}`,
];
export const php = (body) => ["a.php", `<?php\n${body}`];
export const laravel = (body) =>
  php(`class PagesController {\npublic function show(Request $request, string $name) {\n${body}\n}\n}`);
export const rails = (body, head = "") => [
  "a.rb",
  `class PagesController < ApplicationController\n${head}\ndef show\n${body}\nend\nend`,
];
export const sinatra = (body) => ["a.rb", `get "/:name" do |name|\n${body}\nend`];

/** Members of a class, for rules that need no request. */
export const java = (members) => ["A.java", `class Service {\n${members}\n}`];
export const csharp = (members) => ["A.cs", `class Service {\n${members}\n}`];
export const goFile = (text) => ["a.go", `package service\n${text}`];
