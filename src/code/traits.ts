/** Small facts about a language that are needed without a syntax tree. Each is false or absent unless it says so. */
export interface Traits {
  /** A server renders it. It names members with no types in view, and may name a getter by its property. */
  isTemplate?: boolean;
  /** Files of its format are mostly text or output, and can be very large. */
  isDocument?: boolean;
  /** Its markup can call, by a bare name, the functions of its own file and of files with such paths. */
  helperPaths?: RegExp;
  /** Its files are scripts for a database, which the rules for SQL read. */
  isDatabaseScript?: boolean;
  /** Words in a path that name a layer of the system, with that layer. */
  layers?: Readonly<Record<string, string>>;
  /** Tests stand beside the code, in a module of this name. */
  inlineTestModule?: RegExp;
  /** A function's documentation stands inside its body. */
  docsInBody?: boolean;
  /** Files of one folder see each other without an import. */
  sharesFolder?: boolean;
  /** An import names a folder, after the name of its module. */
  importsFolders?: boolean;
  /** A call needs no brackets around its arguments. */
  bareCalls?: boolean;
  /** A caller may pass any argument by the parameter's name. */
  namedArguments?: boolean;
  /** Callers in another language must pass every argument, unless an annotation makes overloads for them. */
  keepsDefaultsToItself?: boolean;
  /** Arguments by position fill the first parameters, so a keyword for one of those gives it twice. */
  keywordsComeLast?: boolean;
  /** A pattern must have exactly as many names as there are values, and a key that is absent is an error. */
  unpacksStrictly?: boolean;
  /** Frameworks fill the parameters of an annotated function by their names. */
  annotationsBindNames?: boolean;
  /** Keywords given to a method that declares none arrive as one hash, and required parameters may follow optional ones. */
  looseParameters?: boolean;
  /** The parameter that gathers the other arguments also takes those that are passed by name. */
  restTakesKeywords?: boolean;
  /** Every parameter has a declared type, so functions with different signatures cannot stand in for each other. */
  typedSignatures?: boolean;
  /** Its compiler refuses a member that a type lacks, although its library tables are those of a language with none. */
  checksMembers?: boolean;
  /** Functions of one name in one folder are written for different platforms. */
  platformTwins?: boolean;
  /** A macro may define a name that no declaration shows. */
  macrosDefineNames?: boolean;
  /** Macros can stand anywhere, so a slight error in the tree is usual and hides nothing. */
  isPreprocessed?: boolean;
  /** An import loads nothing until other code uses the name. */
  lazyImports?: boolean;
  /** The compiler drops an import whose names are only used as types. */
  erasesTypeImports?: boolean;
  /** What such a statement binds has no type, so nothing checks the calls of it. */
  untypedImport?: RegExp;
  /** Finds the list of what a module offers; its first group holds the names. */
  exportList?: RegExp;
  /** Variables with such names are not seen by other files, even at the top level. */
  fileLocalVariable?: RegExp;
  /** A file with no imports or exports shares its names with the page. */
  scriptsShareNames?: boolean;
  /** To declare a type that exists adds to it, also when it is a library's. */
  reopensTypes?: boolean;
  /** Other files may hold parts of a class, and use its private members. */
  partialClasses?: boolean;
  /** Public methods with such names may be what makes a type fit an interface from outside. */
  interfaceMethods?: RegExp;
}
