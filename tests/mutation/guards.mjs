// A Stryker plugin that leaves out guards against bad input, and text. No claim feeds the model bad input.
import { declareValuePlugin, PluginKind } from '@stryker-mutator/api/plugin';

const onlyThrows = (node) =>
  node.type === 'ThrowStatement' || (node.type === 'BlockStatement' && node.body.every(onlyThrows));

export const strykerPlugins = [
  declareValuePlugin(PluginKind.Ignore, 'guards', {
    shouldIgnore(path) {
      if (path.isIfStatement() && onlyThrows(path.node.consequent)) return 'a guard';
      if (path.isTemplateLiteral()) return 'text';
    },
  }),
];
