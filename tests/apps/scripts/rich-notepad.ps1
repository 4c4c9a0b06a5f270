# Shaped like Windows 11's Notepad: its editor is a rich edit, and so a Document, above a status bar.
. "$PSScriptRoot\common.ps1"
Use-Forms
$form = [Windows.Forms.Form]@{ Text = 'Untitled - Notepad'; Width = 700; Height = 500 }
Add-Control $form RichTextBox @{ Name = 'Editor'; Dock = 'Fill' }
Add-Control $form Label @{ Text = 'Line 1, Column 1'; Dock = 'Bottom' }
Show-Form $form
