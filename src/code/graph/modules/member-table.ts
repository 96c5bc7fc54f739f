/** A base type from outside whose members are known, so that it does not make its subtypes unknown. */
export interface LibraryType {
  name: RegExp;
  /** May match too much, to hold for every release. */
  members: RegExp;
  /** The first part of the module that it is imported from, where its name alone is too common. */
  library?: string;
}

/** How a language's objects get members that no declaration shows. */
export interface MemberTable {
  /** What every object, type or module has. */
  universal: RegExp;
  libraryTypes?: readonly LibraryType[];
  /** In the text of a type: it makes members whose names are computed. */
  makesMembers?: RegExp;
  /** The same for fields alone, where a call never means a field. */
  makesFields?: RegExp;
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
  /** No keyword marks an abstract class. One is whole if `madeBy` follows its name somewhere, or it lies in `ownPaths`. */
  unmarkedBases?: { madeBy: string; ownPaths: RegExp };
  /** A type's own methods and those of its instances cannot stand in for each other. */
  keepsSidesApart?: boolean;
  /** Libraries may add methods to any type. */
  hasForeignMethods?: boolean;
  /** An override that cannot take its base's arguments is an error by itself, whether or not it is called. */
  overridesMustFit?: boolean;
  /** Under this base, methods are declared without a parameter for their object. */
  selflessBase?: string;
  /** Abstract methods bind only under this base, and only when the class is instantiated. */
  abstractBase?: string;
}
