// The one file that names the parser.
export { forEachChild, parse } from "unbash";
export type {
  Assignment,
  Command,
  For,
  Function as FunctionNode,
  ParameterExpansionPart,
  ParsedScript,
  Redirection,
  SyntaxNode,
  Word as WordNode,
  WordPart,
} from "unbash";
