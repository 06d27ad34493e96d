'use strict';

const {workspace} = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

let client;

exports.activate = () => {
  const server = {command: workspace.getConfiguration('kumiko').get('path'), args: ['lsp']};
  client = new LanguageClient('kumiko', server, {documentSelector: [{language: 'pml'}]});
  return client.start();
};

exports.deactivate = () => client?.stop();
