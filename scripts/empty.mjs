// Takes the place of a module that is imported and never used.
export {};
