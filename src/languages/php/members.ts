import type { MemberTable } from "../../code/graph/modules/member-table.ts";
import { eloquentMethods } from "./eloquent.ts";

export const memberTable: MemberTable = {
  universal: /^(__\w+|class|cases|from|tryFrom|name|value)$/,
  isDuckTyped: true,
  methodsIgnoreCase: true,
  droppedPrefix: "scope",
  overridesMustFit: true,
  // A trait's method may be taken under another name, and a model hands calls on to its builder.
  makesMembers: /\n\s*use\s[\w\\, ]+\{|EloquentBuilder\b|\$builder\b/,
  makesFields: /\$this->[${]|\bfunction\s+__(get|set)\b|AllowDynamicProperties/,
  libraryTypes: [
    { name: /^(Runtime|Logic|InvalidArgument)?Exception$/, members: /^(get[A-Z]\w+|message|code|file|line)$/ },
    // Interfaces, which lend no code.
    {
      name: /^(JsonSerializable|Stringable|Countable|ArrayAccess|Iterator(Aggregate)?|Should[A-Z]\w+)$/,
      members: /^$/,
    },
    { name: /\w+Interface$/, members: /^[A-Z]/ },
    {
      name: /^(Controller|AuthorizesRequests|ValidatesRequests|DispatchesJobs)$/,
      members: /^(\w*[mM]iddleware|callAction|(authorize|validate|dispatch|resource|getValidation)\w*)$/,
      library: "Illuminate",
    },
    {
      name: /^(Dispatchable|InteractsWith(Queue|Sockets)|Queueable|SerializesModels)$/,
      members:
        /^(job|attempts|delete|fail|release|socket|through|with\w+|\w*([dD]ispatch|[qQ]ueue|[cC]onnection|[cC]hain|[dD]elay|Commit|[bB]roadcast|[mM]iddleware|Group|[dD]eduplicator)\w*)$/,
      library: "Illuminate",
    },
    {
      name: /^(Model|Pivot|User|Authenticatable|HasFactory|SoftDeletes|Notifiable|HasU[ul]ids|MustVerifyEmail)$/,
      members: eloquentMethods,
      onlyMethods: true,
      library: "Illuminate",
    },
    {
      name: /^TransformerAbstract$/,
      members: /^(item|collection|null|primitive|\w*(Includes?|Included\w+|Scope))$/,
      library: "League",
    },
  ],
};
