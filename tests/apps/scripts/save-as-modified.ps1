# Stands in for a file dialog that heeds its name box only once the box is marked modified.
. "$PSScriptRoot\common.ps1"
Use-Forms
$f = [Windows.Forms.Form]@{ Text = 'Name it' }
$box = [Windows.Forms.TextBox]@{ Name = 'File'; Text = 'default.txt'; Dock = 'Top' }
$b = [Windows.Forms.Button]@{ Name = 'Save'; Text = 'Save'; Top = 40 }
$b.add_Click({ Log "saved $(if ($box.Modified) { $box.Text } else { 'default.txt' })" })
$f.Controls.AddRange(@($box, $b))
Show-Form $f
