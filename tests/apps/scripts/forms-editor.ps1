# A text box and a list, with the dialogs of Windows Forms. While $classic is true they use the older templates.
. "$PSScriptRoot\common.ps1"
Use-Forms
$f = [Windows.Forms.Form]@{ Text = 'Forms editor'; Width = 420; Height = 360; MinimumSize = '300,200' }
$classic = $false
$asksToCreate = $false
Add-Control $f TextBox @{ Name = 'Body'; Multiline = $true; Width = 380; Height = 70 }
Add-Control $f ListBox @{ Name = 'Fruit'; SelectionMode = 'MultiExtended'; Top = 80; Height = 90 }
$Fruit.Items.AddRange(@('Apple', 'Pear', 'Plum', 'Fig'))
Add-Control $f Button @{ Name = 'Load'; Text = 'Load'; Top = 180 }
Add-Control $f Button @{ Name = 'Store'; Text = 'Store'; Top = 180; Left = 90 }
Add-Control $f Button @{ Name = 'Browse'; Text = 'Browse'; Top = 180; Left = 180 }
Add-Control $f Panel @{ Name = 'Pad'; BackColor = 'Gray'; Top = 220; Height = 60 }

function Show-Dialog($dialog) {
    if ($dialog.PSObject.Properties['AutoUpgradeEnabled']) { $dialog.AutoUpgradeEnabled = -not $classic }
    $accepted = $dialog.ShowDialog($f) -eq 'OK'
    if (-not $accepted) { Log 'cancelled' }
    $accepted
}
$Load.add_Click({
    $dialog = [Windows.Forms.OpenFileDialog]::new()
    if (Show-Dialog $dialog) { $Body.Text = [IO.File]::ReadAllText($dialog.FileName); Log "loaded $($dialog.FileName)" }
})
$Store.add_Click({
    $dialog = [Windows.Forms.SaveFileDialog]@{ FileName = 'default'; DefaultExt = 'txt'; Filter = 'Text|*.txt' }
    $dialog.CreatePrompt = $asksToCreate
    if (Show-Dialog $dialog) { [IO.File]::WriteAllText($dialog.FileName, $Body.Text); Log "stored $($dialog.FileName)" }
})
$Browse.add_Click({
    $dialog = [Windows.Forms.FolderBrowserDialog]::new()
    if (Show-Dialog $dialog) { Log "browsed $($dialog.SelectedPath)" }
})
$Pad.add_MouseDown({ Log "down $($_.Button) $($_.Clicks) $([Windows.Forms.Control]::ModifierKeys)" })
function Get-Chosen { @($Fruit.SelectedItems | Sort-Object) -join ',' }
function Get-PadCorner { $corner = $Pad.PointToScreen([Drawing.Point]::Empty); "$($corner.X),$($corner.Y)" }
Show-Form $f
