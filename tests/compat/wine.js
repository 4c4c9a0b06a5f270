// Wine and the Linux libraries that it loads write to a program's stderr too, at moments of their own.
const winesLine = /^(wine(server| client error)?:|([0-9a-f]{4,}:)+(err|fixme|warn):|X (connection|Error)|XIO:|libEGL |MESA[:-]|Fontconfig |ALSA lib ).*\r?\n?/gm;

export const withoutWinesLines = (stderr) => (process.platform === 'win32' ? stderr : stderr.replace(winesLine, ''));
