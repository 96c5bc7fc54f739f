import { captured, type RoleSigns } from "../language.ts";

export const signs: RoleSigns = {
  test: [
    /^require(_relative)? ["'][\w./]{0,80}(rspec|minitest|test\/unit|(spec|rails|test)_helper)|< (Minitest::Test|[\w:]+Test(Case)?)\b|^FactoryBot\.define/m,
    /^[ \t]*((RSpec\.)?(describe|shared_examples)|context|x?it|specify|scenario|test)[ (]["'A-Z{]|^[ \t]*def test_/m,
    /\bexpect ?[({]|^[ \t]*(assert|refute)\w*[ (]/m,
  ],
  serves:
    /\b(params|cookies)(\[|\.(require|permit|fetch|dig)\b)|\brequest\.(params|body|headers|env|query\w*)\b|< [\w:]*Controller\b|\b(Sinatra|Grape)::|^require ["']sinatra/m,
  imports: (text) => [
    ...captured(text, /^[ \t]*require_relative[ (]["']([^"'\n]+)/gm).map((path) => `./${path}`),
    ...captured(text, /^[ \t]*(?:require|load)[ (]["']([^"'\n]+)/gm),
  ],
};
