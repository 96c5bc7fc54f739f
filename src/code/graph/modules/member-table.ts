/** A base type from outside whose members are known, so that it does not make its subtypes unknown. */
export interface LibraryType {
  name: RegExp;
  /** May match too much, to hold for every release. */
  members: Pick<RegExp, "test">;
  /** Those are only the methods of its instances. Any field, and anything of the class itself, may exist. */
  onlyMethods?: boolean;
  /** The first part of the module that it is imported from, where its name alone is too common. */
  library?: string;
}

/** Libraries that build a class from the fields in its body. Bases go by their last names. */
export interface FieldClasses {
  emptyBases: RegExp;
  /** A record refuses a field that it lacks. It has one of these bases, or none and this mark. */
  recordBases: RegExp;
  recordMark: RegExp;
  /** A shape passes over such a field. */
  shapeBases: RegExp;
  /** A table has one of these bases, and a `column` in its text. A base that a call makes has a `?` after its name. */
  tableBases: RegExp;
  column: RegExp;
  /** In the text of a class: its constructor takes other names than its fields', or may fill fields in. */
  takesOthers: RegExp;
  /** A field with no default, with its name as the group. It and `docText` are global. */
  required: RegExp;
  docText: RegExp;
  /** What every table has. */
  givenColumns: RegExp;
  /** Stands before the quoted name of a column that other code gives a table. */
  addsColumn: RegExp;
  /** A call with one of these words and this sign makes a base from a class of the project, which may have columns. */
  lendsColumns: { words: readonly string[]; sign: RegExp };
  /** What is called on a column, and on nothing else that a table's class has. */
  columnMethods: RegExp;
  /** `Table.manager.method(column=…)`, where the `options` are no columns. */
  queries: { manager: string; methods: RegExp; options: RegExp };
}

/** How a language's objects get members that no declaration shows. */
export interface MemberTable {
  /** What every object, type or module has. */
  universal: RegExp;
  libraryTypes?: readonly LibraryType[];
  fieldClasses?: FieldClasses;
  /** In the text of a type: it makes members whose names are computed. */
  makesMembers?: RegExp;
  /** The same for fields alone. A call may mean one only where `callsFields`, and if other code has its name. */
  makesFields?: RegExp;
  callsFields?: boolean;
  /** The same for the text of a module. */
  makesExports?: RegExp;
  /** The only calls in a type's body that add no members unseen. */
  plainStatements?: RegExp;
  /** A value may be of a subtype that has the member, or be given it by an assignment anywhere. */
  isDuckTyped?: boolean;
  /** A field that does not exist reads as nothing, so code may be testing for it. */
  readsAbsentFields?: boolean;
  /** Any method can be run on any object. */
  lendsMethods?: boolean;
  /** A library's type can be reopened, so a type is the repository's own only in a file of its name, and not in these. */
  patchFiles?: RegExp;
  /** Whether a file reopens a library's types, going by the namespace that they are declared in. */
  isAbroad?(path: string, namespace: string): boolean;
  /** Types that are a library's wherever they are declared, by their whole path. */
  libraryPaths?: RegExp;
  methodsIgnoreCase?: boolean;
  /** A method whose name starts with this is offered without it too. */
  droppedPrefix?: string;
  /** No keyword marks an abstract class. One is whole if `madeBy` follows its name somewhere, or it lies in `ownPaths`. */
  unmarkedBases?: { madeBy: string; ownPaths: RegExp };
  /** A type's own methods and those of its instances cannot stand in for each other. */
  keepsSidesApart?: boolean;
  /** In a file that has a member's name: it may give members to types that are declared elsewhere. */
  extendsOthers?: RegExp;
  /** A type is also found by its name alone, which proves nothing unless the file opens its namespace or is in it. */
  guessesTypes?: boolean;
  /** Libraries may add methods to any type. */
  hasForeignMethods?: boolean;
  /** An override that cannot take its base's arguments is an error by itself, whether or not it is called. */
  overridesMustFit?: boolean;
  /** Under this base, methods are declared without a parameter for their object. */
  selflessBase?: string;
  /** Abstract methods bind only under this base, and only when the class is instantiated. */
  abstractBase?: string;
}
