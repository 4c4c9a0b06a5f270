# A date and time picker in time format.
. "$PSScriptRoot\common.ps1"
Use-Forms
$f = [Windows.Forms.Form]@{ Text = 'Alarm' }
$p = [Windows.Forms.DateTimePicker]@{ Name = 'When'; Format = 'Time'; ShowUpDown = $true; Value = [datetime]'2024-03-05T09:15:30' }
$p.add_ValueChanged({ Log "value $($p.Value.ToString('s'))" })
$b = [Windows.Forms.Button]@{ Name = 'Save'; Text = 'Save'; Top = 40 }; $b.add_Click({ Log "save $($p.Value.ToString('s'))" })
$f.Controls.AddRange(@($p, $b))
Show-Form $f
