import { editCases } from "../../../support/edit-cases.ts";
import { markedCases } from "../../../support/marked-changes.ts";

const view = (mark, filter = "") => ({
  "shop/views.py": `from auth import login_required\n\n${mark}def drop(request, pk):\n    Pet.objects.get(pk=pk${filter}).delete()`,
});
const handler = (check) => `export async function drop(user, id) {\n${check}  await eraseEverything(id);\n}`;
const CHECK = "  if (!user.isAdmin) {\n    throw new Error('forbidden');\n  }\n";
const SHUTS = { severity: "High", priority: "P1" };

editCases("access-check-removed", {
  faulty: [
    [
      "a decorator",
      view("⟦@login_required\n⟧"),
      { ...SHUTS, replacement: { text: "@login_required\ndef drop(request, pk):" } },
    ],
    ["one of two decorators", view("@login_required\n⟦@admin_required\n⟧"), { severity: "Medium" }],
    ["an owner filter", view("", "⟦, owner=request.user⟧"), SHUTS],
    ["a check in the body", { "src/drop.js": handler(`⟦${CHECK}⟧`) }, SHUTS],
    ["middleware", { "src/pets.js": "router.delete('/pets/:id', ⟦requireAdmin, ⟧drop);" }, SHUTS],
    [
      "an action of a filter",
      {
        "app/pets.rb":
          "class Pets\n  before_action :require_admin, only: [:edit⟦, :wipe⟧]\n  def wipe\n    Pet.destroy_all\n  end\nend",
      },
    ],
    ["a scope", { "app/pets.rb": "def show\n  @pet = ⟦current_user.pets→Pet⟧.find(params[:id])\nend" }],
    [
      "a call",
      {
        "app/Pets.php":
          "<?php\nclass Pets {\n  function drop($pet) {\n⟦    $this->authorize('delete', $pet);\n⟧    $pet->delete();\n  }\n}",
      },
    ],
    [
      "an annotation",
      {
        "Pets.java": "class Pets {\n⟦  @PreAuthorize(\"hasRole('A')\")\n⟧  void drop(long id) { pets.delete(id); }\n}",
      },
    ],
    ["an attribute", { "Pets.cs": "⟦[Authorize]\n⟧class Pets {\n  void Drop(long id) { pets.Delete(id); }\n}" }],
    [
      "a clause",
      {
        "a.go":
          'package a\nfunc Drop(userID, id int) {\n\tdb.Exec("DELETE FROM pets WHERE id=$1⟦ AND user_id=$2⟧", id⟦, userID⟧)\n}',
      },
    ],
  ],
  safe: [
    [
      "a check that becomes a step of its route",
      {
        "api.go":
          'package api\n\nfunc routes(g *Group) {\n\tg.GET("/status", status)⟦→.Bind(requireAdminRole)⟧\n}\n\nfunc status(e *Event) error {\n⟦\tif e.Auth.Role != "admin" {\n\t\treturn e.ForbiddenError("no")\n\t}\n⟧\treturn e.JSON(200, currentStatus())\n}\n',
      },
    ],
    [
      "a look-up that goes altogether",
      {
        "app/notes_controller.rb":
          "class NotesController\n  def edit\n⟦    current_user.notices.unread.where(id: params[:id]).mark_read\n⟧    redirect_to form_path(STEPS.first, id: @note.id)\n  end\nend\n",
      },
    ],

    [
      "an owner that is handed to a helper",
      {
        "views.py":
          "def check(request, url):\n    mark = Mark.⟦objects.filter(owner=request.user, url=url)→matching(request.user, url)⟧.first()\n    return show(mark)\n",
      },
    ],

    [
      "a second query that goes, beside one that keeps its owner",
      {
        "store.py":
          'def remove(db, user_id, key):\n⟦    db.execute("DELETE FROM notes WHERE user_id = ? AND pet = ?", user_id, key)\n⟧    db.execute("DELETE FROM pets WHERE id = ? AND user_id = ?", key, user_id)\n',
      },
    ],

    ["another guard in its place", view("@⟦login_required→staff_member_required⟧\n")],
    ["a check that moves to a helper", { "src/drop.js": handler(`⟦${CHECK}→  assertAdmin(user);\n⟧`) }],
    [
      "a check that moves to the router",
      { "src/drop.js": handler(`⟦${CHECK}⟧`), "src/routes.js": "router.delete('/pets', ⟦→requireAdmin, ⟧drop);" },
    ],
    [
      "a guard for the whole router",
      { "src/pets.js": "⟦→router.use(requireAdmin);\n⟧router.delete('/pets/:id', ⟦requireAdmin, ⟧drop);" },
    ],
    ["a handler that goes with its check", { "src/drop.js": `export const a = 1;\n⟦${handler(CHECK)}⟧` }],
    ["a filter that is spelt anew", view("", ", ⟦owner=request.user→owner_id=request.user.id⟧")],
  ],
});

const sharing = (test) =>
  `== views.py\ndef share(request, page):\n-    if not has_perms(request.user, page):\n+    if ${test}:\n        raise PermissionDenied()\n    link = Link.objects.create(page=page)\n    return respond(link)`;
const listing = (filter) =>
  `== views.py\ndef pages(user, ids):\n-    return Page.objects.filter(owner=user, pk__in=ids)\n+    return Page.objects.filter(pk__in=${filter})`;
markedCases("access-check-removed", {
  faulty: [["an owner that gives way to a plain list", listing("ids"), { line: 2 }]],
  safe: [
    ["a check that gives way to the permitted rows", sharing("page.pk not in permitted_ids(request)")],
    ["an owner that gives way to the permitted rows", listing("permitted_ids(ids)")],
  ],
});
